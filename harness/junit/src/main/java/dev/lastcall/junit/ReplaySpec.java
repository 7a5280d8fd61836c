package dev.lastcall.junit;

import dev.lastcall.scenario.Spelled;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** A recording, and which part of it to play how. */
public final class ReplaySpec extends PhaseSpec {
  final Path file;
  final Map<String, String> options;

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
    return option("scale", Spelled.number(factor));
  }

  /** The factor by which time is compressed. */
  public ReplaySpec speed(double factor) {
    return option("speed", Spelled.number(factor));
  }

  /** Any key that may stand beside {@code replay} in a scenario file. */
  public ReplaySpec option(String key, String value) {
    Map<String, String> more = new HashMap<>(options);
    more.put(key, value);
    return new ReplaySpec(file, Map.copyOf(more));
  }
}
