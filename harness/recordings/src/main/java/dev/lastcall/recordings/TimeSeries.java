package dev.lastcall.recordings;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One series' samples, as the file gives them. */
final class TimeSeries {

  /** Who wrote the file, which settles some doubts. */
  enum Origin {
    PROMETHEUS,
    GRAFANA,
    OTHER
  }

  /** A value at a time, NaN if it is missing, with the unit that its cell names. */
  record Sample(long at, double value, @Nullable Unit unit) {
    private double inBaseUnit() {
      return value * (unit == null ? 1 : unit.factor());
    }
  }

  private record Cell(long at, CellNumber amount) {}

  final String name;
  final CellUnits units;
  final Origin origin;
  private final List<Cell> cells = new ArrayList<>();
  private String label;
  private final boolean pointIsDecimal;
  private String onlyPoint = "";
  private String onlyComma = "";
  private String ambiguous = "";

  /** The unit is what a row of units below the header says, or empty. */
  TimeSeries(String name, String unit, Origin origin, boolean pointIsDecimal) {
    this.name = name;
    this.label =
        unit.matches("(?i)(value)?[ -]*") && Query.isOne(name) ? name : (name + " " + unit).strip();
    this.origin = origin;
    units = new CellUnits(name);
    this.pointIsDecimal = pointIsDecimal;
  }

  void add(FileScan scan, String time, String value, String where, String line) {
    long at = scan.times.read(time);
    CellNumber amount = CellNumber.inAnyUnit(value);
    if (at == Times.NONE || amount == null) {
      scan.unreadable.add(where, line);
    } else {
      scan.unreadable.good();
      weigh(amount, where + ", " + Options.quote(value), value.contains(","));
    }
    if (at != Times.NONE) {
      scan.series.countSample();
      cells.add(new Cell(at, amount == null ? CellNumber.MISSING : amount));
    }
  }

  /** The text that may name the values' unit. */
  String label() {
    return label;
  }

  /** A query says more about the values than their labels do. */
  void madeBy(String query) {
    label = query;
  }

  /** The samples in time order. */
  List<Sample> samples(Options options) {
    boolean comma = decimalComma(options.word("decimal"));
    List<Sample> samples = new ArrayList<>();
    cells.sort(Comparator.comparingLong(Cell::at));
    for (Cell cell : cells) {
      Sample sample =
          new Sample(
              cell.at, comma ? cell.amount.comma() : cell.amount.point(), cell.amount.unit());
      Sample before = samples.isEmpty() ? null : samples.get(samples.size() - 1);
      if (before == null || before.at != sample.at) {
        samples.add(sample);
      } else if (Double.compare(before.inBaseUnit(), sample.inBaseUnit()) != 0) {
        throw new BadRecording(
            "%s has two values for %s. If daylight saving repeated an hour, give %s. If a"
                + " spreadsheet rounded the times, export them again. If each row is one request,"
                + " give --values events",
            Options.quote(name),
            Instant.ofEpochMilli(cell.at / 1000).toString().replace("Z", ""),
            Options.flag("zone"));
      }
    }
    return samples;
  }

  private void weigh(CellNumber amount, String example, boolean hasComma) {
    if (amount.missing()) {
      return;
    }
    if (Double.isNaN(amount.comma())) {
      onlyPoint = example;
    } else if (Double.isNaN(amount.point())) {
      onlyComma = example;
    } else if (amount.ambiguous() && ambiguous.isEmpty() && (hasComma || !pointIsDecimal)) {
      ambiguous = example;
    }
    units.see(amount, example);
  }

  private boolean decimalComma(String option) {
    boolean comma = option.isEmpty() ? !onlyComma.isEmpty() : option.equals("comma");
    String against = comma ? onlyPoint : onlyComma;
    if (!against.isEmpty()) {
      throw new BadRecording(
          "%s does not fit the decimal %s of %s",
          against,
          comma ? "comma" : "point",
          option.isEmpty() ? onlyComma : Options.flag("decimal"));
    }
    if (option.isEmpty() && onlyPoint.isEmpty() && onlyComma.isEmpty() && !ambiguous.isEmpty()) {
      throw new BadRecording(
          "%s may have decimals or thousands. Name the decimal mark, point or comma, with %s",
          ambiguous, Options.flag("decimal"));
    }
    return comma;
  }
}
