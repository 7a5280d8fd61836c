package dev.lastcall.engine.fault;

import static dev.lastcall.engine.fault.Faults.between;
import static dev.lastcall.engine.fault.Faults.curve;
import static dev.lastcall.engine.fault.Faults.latency;
import static dev.lastcall.engine.fault.Faults.startingAt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.scenario.Fault;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FaultChangeTest {

  @Test
  void overlappingFaultsEndIndependently() {
    assertThat(
            plan(
                between(1, 3, latency(10)), between(2, 5, latency(20)), startingAt(3, latency(40))))
        .containsExactly("1: 1 on, 10", "2: 2 on, 30", "3: 2 on, 60", "5: 1 on, 40");
  }

  @Test
  void aFaultWithNoLengthIsNeverLiftedByThePlan() {
    assertThat(plan(startingAt(1, latency(10)))).containsExactly("1: 1 on, 10");
  }

  @Test
  void aCurveRunsThroughItsZerosAndIsCutAtItsLength() {
    assertThat(plan(between(1, 6, curve(2, latency(10), latency(0), latency(30), latency(40)))))
        .containsExactly("1: 1 on, 10", "3: 1 on, 0", "5: 1 on, 30", "6: 0 on, 0");
  }

  private static List<String> plan(Fault... faults) {
    return FaultChange.plan(Stream.of(faults).map(fault -> new Injection(0, fault)).toList())
        .stream()
        .map(
            c ->
                c.at() / 1000
                    + ": "
                    + c.running().size()
                    + " on, "
                    + NetworkFaults.toxicsOf(c).latency())
        .toList();
  }
}
