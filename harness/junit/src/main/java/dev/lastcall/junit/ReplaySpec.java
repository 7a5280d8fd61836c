package dev.lastcall.junit;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** A recording, and which part of it to play how. */
public final class ReplaySpec extends PhaseSpec {
  private final Path file;
  private final Map<String, String> options;

  ReplaySpec(Path file, Map<String, String> options) {
    super(replays -> replays.phase(file, options));
    this.file = file;
    this.options = options;
  }

  /** Plays only this window. Each end is like "90s", "12:04:30", or a date and time. */
  public ReplaySpec between(String from, String to) {
    return option("from", from).option("to", to);
  }

  /** The series or column to read, by a part of its name. */
  public ReplaySpec series(String name) {
    return option("series", name);
  }

  /** The factor on the number of requests, or on a fault's values. */
  public ReplaySpec scale(double factor) {
    return option("scale", BigDecimal.valueOf(factor).toPlainString());
  }

  /** The factor by which time is compressed. */
  public ReplaySpec speed(double factor) {
    return option("speed", BigDecimal.valueOf(factor).toPlainString());
  }

  /** Any key that may stand beside {@code replay} in a scenario file. */
  public ReplaySpec option(String key, String value) {
    Map<String, String> more = new HashMap<>(options);
    more.put(key, value);
    return new ReplaySpec(file, Map.copyOf(more));
  }

  Path file() {
    return file;
  }

  Map<String, String> options() {
    return options;
  }
}
