package dev.lastcall.engine.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.proxy.Toxics;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.SetupException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EffectTypeTest {
  @ParameterizedTest
  @MethodSource("dev.lastcall.engine.dependency.EveryCase#effects")
  void everyEffectOnTheNetworkAndNoOtherChangesTheToxics(Effect effect) {
    FaultChange change =
        FaultChange.plan(List.of(new Injection(0, Faults.startingAt(0, effect)))).get(0);
    Toxics.State toxics = NetworkFaults.toxicsOf(change);

    assertThat(toxics.equals(NetworkFaults.toxicsOf(FaultChange.CALM)))
        .isEqualTo(EffectType.of(effect) == EffectType.IN_SERVER);
    assertThat(toxics.blackhole() || toxics.reset() || toxics.down())
        .isEqualTo(EffectType.of(effect) == EffectType.STOPS_NETWORK);
  }

  @Test
  void refusesACurveOfWhichSomeStepsWouldDoNothing() {
    Effect mixed = Faults.curve(1, Faults.latency(1), new Effect.Status(500, 1));

    assertThatThrownBy(() -> EffectType.of(mixed))
        .isInstanceOf(SetupException.class)
        .hasMessageEndingWith("For both, write two faults.");
  }
}
