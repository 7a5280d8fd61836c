package dev.lastcall.files.keys;

import dev.lastcall.recordings.ReplayKeys;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Workload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one scenario's recordings, and lines its fault curves up with its first replayed phase. */
public final class Replays {
  private final long seed;
  private ReplayKeys.@Nullable Load firstLoad;
  private Phase.@Nullable Replay firstPhase;

  public Replays(long seed) {
    this.seed = seed;
  }

  public Phase.Replay phase(Path file, Map<String, String> options) {
    Phase.Replay phase = ReplayKeys.phase(file, options, seed);
    if (firstPhase == null) {
      firstLoad = new ReplayKeys.Load(file, options);
      firstPhase = phase;
    }
    return phase;
  }

  public Effect.Curve delay(Path file, Map<String, String> options) {
    return ReplayKeys.delay(file, options, firstLoad);
  }

  public Effect.Curve latency(Path file, Map<String, String> options) {
    return ReplayKeys.latency(file, options, firstLoad);
  }

  public Effect.Curve status(int code, Path file, Map<String, String> options) {
    return ReplayKeys.status(code, file, options, firstLoad);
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
}
