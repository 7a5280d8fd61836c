package dev.lastcall.engine.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.dependency.wiremock.WireMockKind;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Workload;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A new phase or effect must be taught to the searches. The cases are found by reflection. */
class EveryCaseIsVariedTest {
  private static final Duration SECOND = Duration.ofSeconds(1);

  static Stream<Class<?>> phases() {
    return Stream.of(Phase.class.getPermittedSubclasses());
  }

  static Stream<Class<?>> effects() {
    return Stream.of(Effect.class.getPermittedSubclasses());
  }

  @ParameterizedTest
  @MethodSource("phases")
  void aPhaseCanBeScaledAndCut(Class<?> type) {
    Scenario scenario = scenario((Phase) sample(type));
    Axis rate = new RateAxis(scenario);

    assertThat(rate.at(rate.start() * 2).tasks()).isEqualTo(scenario.tasks() * 2);
    assertThat(new Splice(Duration.ZERO, SECOND.dividedBy(2)).apply(scenario).tasks())
        .isLessThan(scenario.tasks());
  }

  @ParameterizedTest
  @MethodSource("effects")
  void anEffectThatHoldsATimeIsScaledAndAnyOtherIsKept(Class<?> type) {
    Effect effect = (Effect) sample(type);
    Scenario scenario =
        scenario(new Phase.Burst(1))
            .withFaults(List.of(new Fault("it", Duration.ZERO, null, effect)));
    Effect varied = new LatencyAxis(scenario, "it").at(2000).faults().get(0).effect();

    assertThat(varied.toString()).isEqualTo(effect.toString().replace("PT1S", "PT2S"));
  }

  private static Scenario scenario(Phase phase) {
    return Records.blank(Scenario.class)
        .with(Scenario::dependencies, Map.of("it", Records.blank(WireMockKind.Http.class)))
        .withWorkloads(List.of(Records.blank(Workload.class).withLoad(List.of(phase))));
  }

  private static Object sample(Class<?> type) {
    return Records.build(type, EveryCaseIsVariedTest::sample);
  }

  private static Object sample(RecordComponent part) {
    return switch (part.getName()) {
      case "arrivals" -> List.of(0L, 600_000L);
      case "recorded" -> List.of(2.0);
      case "scale", "speed" -> 1.0;
      case "steps" -> List.of(new Effect.Curve.Step(Duration.ZERO, new Effect.Delay(SECOND, 1)));
      default ->
          part.getType() == Duration.class
              ? SECOND
              : part.getType().isPrimitive() ? (Object) 2 : null;
    };
  }
}
