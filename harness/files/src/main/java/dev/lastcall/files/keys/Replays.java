package dev.lastcall.files.keys;

import dev.lastcall.recordings.Measure;
import dev.lastcall.recordings.Playback;
import dev.lastcall.recordings.Recording;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Workload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** Reads one scenario's recordings, and lines its fault curves up with its first replayed phase. */
public final class Replays {
  private final long seed;
  private final Map<String, String> inherited = new HashMap<>();
  private @Nullable Recording firstLoad;
  private Phase.@Nullable Replay firstPhase;

  public Replays(long seed) {
    this.seed = seed;
  }

  public Phase.Replay phase(Path file, Map<String, String> options) {
    Recording recording = Recording.read(file, options);
    Phase.Replay phase = Playback.phase(recording, seed);
    if (firstPhase == null) {
      firstLoad = recording;
      firstPhase = phase;
      inherited.putAll(options);
      inherited.keySet().retainAll(Set.of("speed", "zone"));
    }
    return phase;
  }

  /** A stub's delay, from a series of latencies. */
  public Effect.Curve delay(Path file, Map<String, String> options) {
    return curve(file, options, Measure.LATENCY, s -> new Effect.Delay(millis(s), 1));
  }

  /** The network's latency, from a series of latencies. */
  public Effect.Curve latency(Path file, Map<String, String> options) {
    return curve(file, options, Measure.LATENCY, s -> new Effect.Latency(millis(s), Duration.ZERO));
  }

  /** A stub's failures, from a series of error shares. */
  public Effect.Curve status(int code, Path file, Map<String, String> options) {
    DoubleFunction<Effect> failing =
        share -> new Effect.Status(code, Math.min(1, Math.round(share * 1e4) / 1e4));
    return curve(file, options, Measure.SHARE, failing);
  }

  /** When a fault that states no time starts: a curve with the replayed phase, any other at 0. */
  public Duration defaultStart(Effect effect, List<Workload> workloads) {
    if (firstPhase == null || !(effect instanceof Effect.Curve)) {
      return Duration.ZERO;
    }
    for (Workload workload : workloads) {
      int index = workload.load().indexOf(firstPhase);
      if (index >= 0) {
        return workload.withLoad(workload.load().subList(0, index)).length();
      }
    }
    return Duration.ZERO;
  }

  /** A curve takes the load's window, speed and zone, unless it has its own. */
  private Effect.Curve curve(
      Path file, Map<String, String> own, Measure measure, DoubleFunction<Effect> effect) {
    Map<String, String> options = new HashMap<>(inherited);
    options.putAll(own);
    return firstLoad == null || own.containsKey("from") || own.containsKey("to")
        ? Playback.curve(Recording.read(file, options, measure), effect)
        : Playback.curve(firstLoad.beside(file, options, measure), effect);
  }

  private static Duration millis(double seconds) {
    return Duration.ofMillis(Math.round(seconds * 1000));
  }
}
