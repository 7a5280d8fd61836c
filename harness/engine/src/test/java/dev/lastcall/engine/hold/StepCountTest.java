package dev.lastcall.engine.hold;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.dependency.wiremock.WireMockKind;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Step;
import dev.lastcall.scenario.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StepCountTest {
  private static final Scenario SCENARIO =
      Records.blank(Scenario.class)
          .withTarget(Records.blank(Target.class))
          .with(Scenario::dependencies, Map.of("api", Records.blank(WireMockKind.Http.class)));

  private static StepCount.Seen task(int handOffs, int named, int unnamed) {
    List<Gate.Passed> traffic = new ArrayList<>();
    for (int i = 0; i < named + unnamed; i++) {
      for (Step.Kind kind : List.of(Step.Kind.CALL, Step.Kind.REPLY)) {
        traffic.add(new Gate.Passed("api", kind, false));
        if (i < named) {
          traffic.add(new Gate.Passed("api", kind, true));
        }
      }
    }
    return new StepCount.Seen(handOffs, traffic);
  }

  private static Steps steps(int idleCalls, StepCount.Seen... tasks) {
    return new StepCount(SCENARIO, List.of(tasks), task(0, 0, idleCalls).traffic(), List.of())
        .steps();
  }

  @Test
  void theStepsAreThoseThatEveryTaskTakes() {
    Steps steps = steps(0, task(2, 1, 0), task(3, 2, 0));
    assertThat(steps.found())
        .map(Step::spelled)
        .containsExactly("submit", "submit:2", "call:api", "reply:api");
    assertThat(steps.leftOut()).containsExactly("calls to api that only some tasks make");
  }

  @Test
  void callsWithNoIdAreCountedWhereNoneHasOneAndTheTargetIsOtherwiseSilent() {
    assertThat(steps(0, task(1, 0, 2)).found())
        .contains(Step.call("api").nth(2), Step.reply("api").nth(2));
    Steps polled = steps(1, task(1, 0, 2));
    assertThat(polled.found()).containsExactly(Step.SUBMIT);
    assertThat(polled.leftOut()).singleElement().asString().contains("while it has no task");
  }

  @Test
  void whatCannotBeHeldIsSaid() {
    assertThat(steps(0, task(0, 1, 1)).leftOut())
        .satisfiesExactly(
            pools -> assertThat(pools).contains("the probe saw none"),
            calls -> assertThat(calls).contains("show no task's id"));
    assertThat(steps(0, task(40, 0, 0)).leftOut())
        .containsExactly("hand-offs after the first 12 of 40");
  }
}
