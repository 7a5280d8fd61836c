package dev.lastcall.recordings;

import dev.lastcall.recordings.Rows.Row;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Grafana's CSV and its like: a column for each series, or rows of series, time and value. */
final class SeriesTable {
  static void read(Table table) throws IOException {
    FileScan scan = table.scan();
    TableLayout layout = table.layout();
    int label = labelColumn(table);
    List<Integer> columns =
        table.valueColumns().stream().filter(column -> column != label).toList();
    List<String> names = layout.names(columns);
    TimeSeries.Origin origin =
        table.grafana() ? TimeSeries.Origin.GRAFANA : TimeSeries.Origin.OTHER;
    // Where commas separate the columns, a point does not group thousands.
    boolean pointIsDecimal = table.rows().separator() == ',';
    table.forEach(
        row -> {
          for (int i = 0; i < columns.size(); i++) {
            int column = columns.get(i);
            boolean taken = names.indexOf(names.get(i)) < i;
            String own = names.get(i) + (taken ? " (column " + (column + 1) + ")" : "");
            String name = label < 0 ? own : row.cell(label) + (columns.size() > 1 ? " " + own : "");
            String unit = (label < 0 ? "" : own + " ") + layout.units().cell(column);
            if (label >= 0 && scan.times.copy().read(table.time().text(row)) == Times.NONE) {
              // A row of totals must not become a series.
              scan.unreadable.add("line " + row.line(), table.rows().text(row));
              return;
            }
            TimeSeries series = scan.series.offer(name, unit, origin, pointIsDecimal);
            if (series != null) {
              add(series, row, column, table);
            }
          }
        });
  }

  private static void add(TimeSeries series, Row row, int column, Table table) {
    String text = table.rows().text(row);
    if (row.cells().stream().skip(table.layout().width()).anyMatch(cell -> !cell.isEmpty())) {
      throw new BadRecording(
          "line %s has more cells than the header: %s. Put a number with a comma in quotes",
          row.line(), Options.quote(text));
    }
    series.add(table.scan(), table.time().text(row), row.cell(column), "line " + row.line(), text);
  }

  /** The column that says which series a row belongs to, or -1. */
  private static int labelColumn(Table table) {
    TableLayout layout = table.layout();
    int named = layout.named("series|metric");
    long[] times = table.firstTimes();
    if (named >= 0 || Arrays.stream(times).distinct().count() * 3 > times.length * 2L) {
      return named;
    }
    List<Integer> values = table.valueColumns();
    return layout.first(c -> table.time().isOther(c) && !values.contains(c) && layout.isFilled(c));
  }
}
