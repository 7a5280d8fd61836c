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
record Table(Rows rows, TableLayout layout, TimeColumn time) {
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
    Table table = new Table(rows, layout, TimeColumn.find(layout, rows, scan));
    if (table.holdsSeries(scan)) {
      SeriesTable.read(table, scan);
    } else {
      EventTable.read(table, scan);
    }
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
                        && !layout.mostly(c, cell -> true)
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
  long[] firstTimes(FileScan scan) {
    Times times = scan.times.copy();
    return layout.data().stream()
        .mapToLong(row -> times.read(time.text(row)))
        .filter(t -> t != Times.NONE)
        .sorted()
        .toArray();
  }

  private boolean holdsSeries(FileScan scan) {
    String values = scan.options.word("values");
    if (values.equals("events")) {
      return false;
    }
    if (valueColumns().isEmpty()) {
      refuseEmptyExport(scan);
      return false;
    }
    if (!values.isEmpty()
        || scan.measure != Measure.REQUESTS
        || scan.options.has("series")
        || valueColumns().stream().anyMatch(this::namesRate)) {
      return true;
    }
    long[] all = firstTimes(scan);
    long[] distinct = Arrays.stream(all).distinct().toArray();
    boolean load = valueColumns().stream().anyMatch(this::namesLoad);
    boolean onlyNumbers =
        valueColumns().size() + 1 == layout.columns(c -> layout.mostly(c, cell -> true)).size();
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
  private void refuseEmptyExport(FileScan scan) {
    long[] times = firstTimes(scan);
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
        || layout.mostly(
            column,
            cell -> {
              CellNumber amount = CellNumber.parse(cell);
              return amount != null
                  && amount.unit() != null
                  && amount.unit().measure() == Measure.REQUESTS;
            });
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
