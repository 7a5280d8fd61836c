package dev.lastcall.recordings;

import dev.lastcall.recordings.Rows.Row;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A CSV file, which is either a table of events or a table of series. */
record Table(Rows rows, TableLayout layout, TimeColumn time, FileScan scan) {
  private static final int ROWS_JUDGED = 500;
  private static final Pattern LOAD_NAME =
      Pattern.compile(
          "(n|num|number of|total)?["
              + " _]?(requests|reqs|hits|calls|arrivals|count|value|total)|request["
              + " _]count|.*_total");

  static void read(FileScan scan, List<String> head) throws IOException {
    if (head.get(0).startsWith("PK\u0003\u0004")) {
      throw new BadRecording(
          "this is a workbook or a zip archive. Save the sheet as CSV, or unpack it");
    }
    if (head.get(0).contains("\0")) {
      throw TableLayout.notARecording();
    }
    Rows rows = Rows.of(scan.file, head);
    TableLayout layout = TableLayout.of(rows.first(ROWS_JUDGED));
    Table table = new Table(rows, layout, TimeColumn.find(layout, rows, scan), scan);
    if (table.holdsSeries()) {
      SeriesTable.read(table);
    } else {
      table.readEvents();
    }
  }

  /** Reads a table with one row for each request. */
  private void readEvents() throws IOException {
    int path = layout.named("(.*[ _.-])?(path|url|uri|uri-stem|route|endpoint)|request");
    int method = layout.named("(.*[ _.-])?(method|verb)");
    if (path < 0 && scan.options.has("path")) {
      throw new BadRecording(
          "it has no column called path, url, uri, route, endpoint or request to filter by");
    }
    forEach(
        row -> {
          long at = scan.times.read(time.text(row));
          if (at == Times.NONE) {
            scan.unreadable.add("line " + row.line(), rows.text(row));
          } else {
            scan.request(at, (row.cell(method) + " " + row.cell(path)).strip());
          }
        });
  }

  /** Visits the data. The header may come again, where exports were joined. */
  void forEach(Consumer<Row> visitor) throws IOException {
    rows.visit(
        row -> {
          boolean comment = row.cell(0).startsWith("# ") && row.filled() == 1;
          if (row.line() > layout.lastHeaderLine() && !comment && !repeatsHeader(row)) {
            visitor.accept(row);
          }
          return true;
        });
  }

  /** The columns of numbers. One that is named but starts empty may get its values later. */
  List<Integer> valueColumns() {
    return layout.columns(
        c ->
            time.isOther(c)
                && (layout.mostly(c, CellNumber::isNumber)
                    || hasUnknownUnit(c)
                    || (!layout.header().cell(c).isEmpty()
                        && !layout.isFilled(c)
                        && (grafana() || namesLoad(c)))));
  }

  /** Taken for text, such values would leave a table of times that passes for a few requests. */
  private boolean hasUnknownUnit(int column) {
    boolean likely = layout.width() == (time.date() < 0 ? 2 : 3) || namesLoad(column);
    return layout.mostly(
        column,
        cell -> {
          CellNumber amount = CellNumber.inAnyUnit(cell);
          return amount != null && (likely || amount.unknownUnit().matches("\\p{L}*/\\p{L}+"));
        });
  }

  /** Under another header the rows that follow may have other columns or units. */
  private boolean repeatsHeader(Row row) {
    String timeName = layout.header().cell(time.index());
    boolean header =
        !timeName.isEmpty()
            && row.cells().stream().anyMatch(cell -> unmarked(cell).equalsIgnoreCase(timeName))
            && row.cells().stream().allMatch(cell -> Timestamp.parse(cell) == null)
            && !CellNumber.isNumber(row.cell(time.index()));
    boolean units =
        layout.units().filled() > 0
            && row.cell(time.index()).equals(layout.units().cell(time.index()))
            && row.wordsOnly();
    if (!header && !units) {
      return false;
    }
    List<String> cells = row.cells().stream().map(Table::unmarked).toList();
    if (!cells.equals((header ? layout.header() : layout.units()).cells())) {
      throw new BadRecording(
          "line %s starts a table with another header: %s. Keep each table in a file of its own",
          row.line(), Options.quote(rows.text(row)));
    }
    return true;
  }

  /** A joined export brings its byte order mark, which hides the first cell's quotes. */
  private static String unmarked(String cell) {
    return cell.startsWith("\ufeff") ? cell.replaceAll("[\ufeff\"]", "") : cell;
  }

  /** Grafana calls its time column "Time"; the lower-case name is anyone's. */
  boolean grafana() {
    return Set.of("Time", "TIME").contains(layout.name(time.index()));
  }

  /** The first rows' times, ascending. */
  long[] firstTimes() {
    Times times = scan.times.copy();
    return layout.data().stream()
        .mapToLong(row -> times.read(time.text(row)))
        .filter(t -> t != Times.NONE)
        .sorted()
        .toArray();
  }

  private boolean holdsSeries() {
    String values = scan.options.word("values");
    if (values.equals("events")) {
      return false;
    }
    if (valueColumns().isEmpty()) {
      refuseEmptyExport();
      return false;
    }
    if (!values.isEmpty()
        || scan.measure != Measure.REQUESTS
        || scan.options.has("series")
        || valueColumns().stream().anyMatch(this::namesRate)) {
      return true;
    }
    long[] all = firstTimes();
    long[] distinct = Arrays.stream(all).distinct().toArray();
    boolean load = valueColumns().stream().anyMatch(this::namesLoad);
    boolean onlyNumbers = valueColumns().size() + 1 == layout.columns(layout::isFilled).size();
    if (distinct.length > 1 && even(distinct)) {
      boolean slow = Intervals.usualStep(distinct) >= Times.SECOND * 9 / 10;
      return load || (grafana() && onlyNumbers) || (slow && distinct.length * 10 > all.length * 9);
    }
    if (load && distinct.length > 1) {
      throw new BadRecording(
          "its times are uneven, so a row may be one request or a sample of %s. Choose events,"
              + " rates, counts or total with %s",
          Options.list(layout.names(valueColumns())), Options.flag("values"));
    }
    return load
        || (grafana()
            && onlyNumbers
            && Arrays.stream(all).allMatch(t -> (t - all[0]) % (5 * Times.SECOND) == 0));
  }

  /** A dashboard's times without their values would pass for a few calm requests. */
  private void refuseEmptyExport() {
    long[] times = firstTimes();
    if (grafana() && times.length > 1 && Intervals.usualStep(times) > Times.SECOND && even(times)) {
      throw new BadRecording(
          "it has evenly spaced times but no column of numbers that can be read. If each row is one"
              + " request, give events with %s",
          Options.flag("values"));
    }
  }

  private boolean namesRate(int column) {
    String label = layout.name(column) + " " + layout.units().cell(column);
    return SeriesName.unit(label, Measure.REQUESTS) != null
        || Query.isOne(label)
        || layout.mostly(column, CellNumber::isRate);
  }

  private boolean namesLoad(int column) {
    return LOAD_NAME.matcher(Options.fold(layout.name(column))).matches() || namesRate(column);
  }

  /** Samples keep a step, give or take a little jitter and some gaps. Requests do not. */
  private static boolean even(long[] times) {
    long step = Intervals.usualStep(times);
    long regular =
        IntStream.range(1, times.length)
            .filter(i -> Math.abs(times[i] - times[i - 1] - step) <= step / 10)
            .count();
    return regular * 10 >= (times.length - 1) * 6L
        || (step > Times.SECOND
            && Arrays.stream(times).allMatch(time -> (time - times[0]) % step == 0));
  }
}
