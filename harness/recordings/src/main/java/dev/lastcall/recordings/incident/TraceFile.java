package dev.lastcall.recordings.incident;

import dev.lastcall.recordings.Measure;
import dev.lastcall.recordings.Recording;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.Consumer;

/** The small recordings that go beside a scenario: numbers counted from zero, and nothing else. */
public final class TraceFile {
  private TraceFile() {}

  /** Writes {@code second,requests} and a row for every second. */
  public static void counts(long[] counts, Consumer<String> line) {
    line.accept("second,requests");
    for (int second = 0; second < counts.length; second++) {
      line.accept(second + "," + counts[second]);
    }
  }

  /** Writes each request's own time. */
  public static void arrivals(Recording recording, Consumer<String> line) {
    line.accept("second");
    for (long time : recording.arrivals()) {
      line.accept(BigDecimal.valueOf(time, 6).toPlainString());
    }
  }

  /** Writes a fault's value in every second. */
  public static void curve(Recording recording, Measure measure, Consumer<String> line) {
    boolean share = measure == Measure.SHARE;
    line.accept(share ? "second,percent" : "second,latency_ms");
    double[] values = recording.values();
    for (int second = 0; second < values.length; second++) {
      BigDecimal value = BigDecimal.valueOf(values[second] * (share ? 100 : 1000));
      BigDecimal rounded = value.setScale(2, RoundingMode.HALF_UP).stripTrailingZeros();
      line.accept(second + "," + rounded.toPlainString());
    }
  }
}
