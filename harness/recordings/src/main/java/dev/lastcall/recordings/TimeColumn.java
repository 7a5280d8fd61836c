package dev.lastcall.recordings;

import dev.lastcall.recordings.Rows.Row;
import java.io.IOException;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The column that holds a table's times.
 *
 * @param date the column that holds the dates, if they stand apart; else -1
 */
record TimeColumn(int index, int date) {
  private static final Pattern ROUNDED = Pattern.compile("\\d([.,]\\d{1,5})?[eE]\\+?\\d+");

  /** Finds the column, and tells the scan how to read it. */
  static TimeColumn find(TableLayout layout, Rows rows, FileScan scan) throws IOException {
    int index = choose(layout, scan.options.word("time"));
    boolean timeOfDay = layout.mostly(index, cell -> Timestamp.parse("2000-01-01 " + cell) != null);
    Predicate<String> isDate = cell -> !cell.isEmpty() && Timestamp.parse(cell + " 00:00") != null;
    TimeColumn column =
        new TimeColumn(index, layout.first(c -> timeOfDay && layout.mostly(c, isDate)));
    if (layout.mostly(index, CellNumber::isNumber)) {
      scan.times.readOffsets(offsetUnit(layout, index));
    } else if (!scan.options.has("dates")
        && layout.data().stream()
            .map(row -> Timestamp.parse(column.text(row)))
            .anyMatch(s -> s != null && s.slashed())) {
      DateOrder order = new DateOrder();
      rows.visit(
          row -> {
            if (row.line() > layout.lastHeaderLine()) {
              order.see(column.text(row));
            }
            return true;
          });
      scan.times.readDayFirst(order.dayFirst());
    }
    return column;
  }

  boolean isOther(int column) {
    return column != index && column != date;
  }

  String text(Row row) {
    return date < 0 ? row.cell(index) : row.cell(date) + " " + row.cell(index);
  }

  private static int choose(TableLayout layout, String wanted) {
    if (!wanted.isEmpty()) {
      int named = layout.named(Pattern.quote(wanted));
      if (named < 0) {
        throw new BadRecording(
            "no column is called %s. It has %s",
            Options.quote(wanted), Options.list(layout.names(layout.columns(c -> true))));
      }
      return named;
    }
    IntPredicate named = c -> TableLayout.TIME_NAME.matcher(layout.name(c)).find();
    List<IntPredicate> signs =
        List.of(
            c ->
                layout.mostly(c, cell -> Timestamp.parse(cell) != null)
                    || (named.test(c) && layout.mostly(c, TimeColumn::isEpoch)),
            c ->
                layout.mostly(c, CellNumber::isNumber)
                    && Options.fold(layout.name(c))
                        .matches("(second|millisecond|minute)|offset.*|elapsed.*|t"),
            c ->
                layout.mostly(c, CellNumber::isNumber)
                    && named.test(c)
                    && SeriesName.unit(layout.name(c), Measure.REQUESTS) == null,
            c -> layout.mostly(c, TimeColumn::isEpoch));
    for (IntPredicate sign : signs) {
      List<Integer> found = layout.columns(sign);
      if (found.size() > 1) {
        throw new BadRecording(
            "several columns hold times: %s. Choose the arrival with %s",
            Options.list(layout.names(found)), Options.flag("time"));
      }
      if (found.size() == 1) {
        return found.get(0);
      }
    }
    throw TableLayout.notARecording();
  }

  /** The seconds in one unit of a column of offsets, or 0 if its numbers are dates. */
  private static double offsetUnit(TableLayout layout, int index) {
    String name = layout.name(index);
    if (layout.data().stream().allMatch(row -> ROUNDED.matcher(row.cell(index)).matches())
        && layout.mostly(index, TimeColumn::isEpoch)) {
      throw new BadRecording(
          "a spreadsheet rounded its times to %s. Export it again",
          layout.data().get(0).cell(index));
    }
    Unit unit =
        SeriesName.unit(
            name.replaceFirst("(?i)^minute$", "minutes") + " " + layout.units().cell(index),
            Measure.LATENCY);
    if (unit != null) {
      return unit.factor();
    }
    if (layout.mostly(
        index, cell -> isEpoch(cell) || Times.isSpreadsheetDate(CellNumber.number(cell)))) {
      return 0;
    }
    throw new BadRecording(
        "the numbers in %s have no unit of time. Name the column second, millisecond or minute",
        Options.quote(name));
  }

  private static boolean isEpoch(String cell) {
    return Times.epoch(CellNumber.number(cell)) != Times.NONE;
  }
}
