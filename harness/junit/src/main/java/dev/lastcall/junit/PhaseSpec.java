package dev.lastcall.junit;

import dev.lastcall.files.keys.ArrivalsFile;
import dev.lastcall.files.keys.Replays;
import dev.lastcall.scenario.Phase;
import java.util.function.Function;

/** One stretch of load. */
public sealed class PhaseSpec permits ReplaySpec {
  private final Function<Replays, Phase> phase;

  PhaseSpec(Function<Replays, Phase> phase) {
    this.phase = phase;
  }

  static PhaseSpec arrivals(String file) {
    return new PhaseSpec(replays -> ArrivalsFile.read(UserPaths.of(file)));
  }

  Phase build(Replays replays) {
    return phase.apply(replays);
  }
}
