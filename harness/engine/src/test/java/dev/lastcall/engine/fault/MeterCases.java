package dev.lastcall.engine.fault;

import static dev.lastcall.engine.fault.Calls.exchange;
import static dev.lastcall.engine.fault.Calls.timed;
import static dev.lastcall.engine.fault.Faults.between;
import static dev.lastcall.engine.fault.Faults.latency;
import static dev.lastcall.engine.fault.Faults.ms;
import static dev.lastcall.engine.fault.Faults.start;
import static dev.lastcall.engine.fault.Faults.startingAt;
import static dev.lastcall.engine.fault.Faults.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.dependency.Dependencies;
import dev.lastcall.engine.dependency.DependencyBench;
import dev.lastcall.scenario.Effect;
import java.io.IOException;
import java.net.Socket;
import org.junit.jupiter.api.Test;

/** Faults that slow a container which tells nothing about its traffic. */
public abstract class MeterCases {
  private final DependencyBench bench;

  protected MeterCases(DependencyBench bench) {
    this.bench = bench;
  }

  @Test
  void aConnectionThatStaysOpenTouchesTheFaultThatItMeets() throws Exception {
    bench.run(
        DependencyBench.UNKNOWN,
        between(0, 60_000, latency(30)),
        between(0, 1, new Effect.Bandwidth(10_000)));
    try (Socket target = bench.openAsTarget()) {
      exchange(target, 0);
      until(start(bench.inject()), 1, Injection::ended);

      assertThat(timed(() -> exchange(target, 0))).isGreaterThanOrEqualTo(ms(30));
      assertThat(bench.finish()).containsExactly(true, false);
    }
  }

  @Test
  void earlierTrafficAClosingConnectionAndTheHarnessTouchNothing() throws IOException {
    Dependencies dependencies = bench.run(DependencyBench.UNKNOWN, startingAt(0, latency(30)));
    try (Socket target = bench.openAsTarget()) {
      exchange(target, 0);
      start(bench.inject());
      dependencies.requireAlive();
    }

    assertThat(bench.finish()).containsExactly(false);
  }
}
