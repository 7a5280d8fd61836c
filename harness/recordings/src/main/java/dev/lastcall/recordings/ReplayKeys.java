package dev.lastcall.recordings;

import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Phase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Turns a scenario's {@code replay} keys into load and faults. Every method throws {@link
 * SetupException}, with a whole message, for a bad option or a bad file.
 */
public final class ReplayKeys {

  /** The keys that may stand beside {@code replay}, with their meanings. Each is also a flag. */
  public static final Map<String, String> KEYS = keys();

  private ReplayKeys() {}

  /** A replay phase's file and options, which a fault's curve is lined up with. */
  public record Load(Path file, Map<String, String> options) {}

  /** The load that a recording holds. The seed places the requests whose exact time it lacks. */
  public static Phase.Replay phase(Path file, Map<String, String> options, long seed) {
    return Playback.of(Recording.read(file, options), seed);
  }

  /**
   * A stub's delay, from a series of latencies.
   *
   * @param load the replayed load, whose window and speed the curve takes unless it has its own
   */
  public static Effect.Curve delay(Path file, Map<String, String> options, @Nullable Load load) {
    return curve(file, options, load, Measure.LATENCY, s -> new Effect.Delay(millis(s), 1));
  }

  /** The network's latency, from a series of latencies; lined up as {@link #delay} is. */
  public static Effect.Curve latency(Path file, Map<String, String> options, @Nullable Load load) {
    return curve(
        file, options, load, Measure.LATENCY, s -> new Effect.Latency(millis(s), Duration.ZERO));
  }

  /** A stub's failures, from a series of error shares; lined up as {@link #delay} is. */
  public static Effect.Curve status(
      int code, Path file, Map<String, String> options, @Nullable Load load) {
    return curve(
        file,
        options,
        load,
        Measure.SHARE,
        share -> new Effect.Status(code, Math.min(1, Math.round(share * 1e4) / 1e4)));
  }

  /** The same replay with a further factor on its number of requests. */
  public static Phase.Replay scaled(Phase.Replay replay, double factor, long seed) {
    return Playback.scaled(replay, factor, seed);
  }

  /** The value of {@code scale} or {@code speed}, which is 1 if the options lack it. */
  public static double factor(Map<String, String> options, String key) {
    return Options.of(options).factor(key);
  }

  private static Effect.Curve curve(
      Path file,
      Map<String, String> options,
      @Nullable Load load,
      Measure measure,
      DoubleFunction<Effect> effect) {
    if (load == null) {
      return FaultCurve.of(Recording.read(file, options, measure), effect);
    }
    Map<String, String> merged = new HashMap<>(load.options());
    merged.keySet().retainAll(Set.of("speed", "zone"));
    merged.putAll(options);
    Recording recording =
        options.containsKey("from") || options.containsKey("to")
            ? Recording.read(file, merged, measure)
            : Recording.read(load.file(), load.options()).beside(file, merged, measure);
    return FaultCurve.of(recording, effect);
  }

  private static Duration millis(double seconds) {
    return Duration.ofMillis(Math.round(seconds * 1000));
  }

  private static Map<String, String> keys() {
    Map<String, String> keys = new LinkedHashMap<>();
    keys.put("from", "Start of the window: 90s from the start, 12:04:30, or a date and time.");
    keys.put("to", "End of the window, written like its start.");
    keys.put("series", "The series or column to read, by a part of its name; 'all' adds them up.");
    keys.put("time", "The column that holds the time.");
    keys.put("path", "Keep only requests whose path starts so: /jobs, or 'POST /jobs'.");
    keys.put(
        "values",
        "What the values are: rates, per-minute, counts, total or events; for a latency, seconds"
            + " or milliseconds; for a share, percent or fraction; or a unit such as req/5m.");
    keys.put("zone", "The zone of times that name none, such as Europe/Berlin.");
    keys.put("dates", "How to read 01/02/2026: day-first or month-first.");
    keys.put("decimal", "The decimal mark in 1.234: point or comma.");
    keys.put("gaps", "What to do with missing values: bridge (the default), zero or refuse.");
    keys.put("scale", "The factor on the number of requests, or on a fault's values.");
    keys.put("speed", "The factor by which time is compressed. The rate rises by it too.");
    return Collections.unmodifiableMap(keys);
  }
}
