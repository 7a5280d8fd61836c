package dev.lastcall.recordings;

import dev.lastcall.scenario.Phase;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Turns a scenario's {@code replay} keys into load. Every method throws {@link SetupException},
 * with a whole message, for a bad option or a bad file.
 */
public final class ReplayKeys {

  /** The keys that may stand beside {@code replay}, with their meanings. Each is also a flag. */
  public static final Map<String, String> KEYS = keys();

  private ReplayKeys() {}

  /** The load that a recording holds. The seed places the requests whose exact time it lacks. */
  public static Phase.Replay phase(Path file, Map<String, String> options, long seed) {
    return Playback.phase(Recording.read(file, options), seed);
  }

  /** The same replay with a further factor on its number of requests. */
  public static Phase.Replay scaled(Phase.Replay replay, double factor, long seed) {
    return Playback.scaled(replay, factor, seed);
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
