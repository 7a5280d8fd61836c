package dev.lastcall.check;

import dev.lastcall.history.Plan;
import dev.lastcall.history.Sight;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Story;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.State;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecoversTest {
  private final Judged check = new Judged("recovers");

  private static Story flooded() {
    return new Story(
            new Plan.Load(
                "default", Carrier.HTTP, Promises.recovery(500), Story.FILE, 1_000_000, List.of()))
        .rejected(900)
        .rejected(1400);
  }

  @Test
  void acceptingAndCompletingAgainPasses() {
    check.passes(flooded().accepted(1600).completed(1700));
  }

  @Test
  void stillRejectingOrFailingFails() {
    check
        .fails(flooded().accepted(1600).completed(1700).rejected(1800))
        .contains("1 of the 2 tasks", "still not accepted");
    check.fails(flooded().accepted(1600).outcome(State.FAILED, 1700)).contains("still failed");
  }

  @Test
  void acceptingIntoABacklogThatHasNotClearedFails() {
    check
        .fails(flooded().accepted(1600).completed(9000))
        .contains("was completed within another 500 ms");
  }

  @Test
  void aFallbackThatOutlastsTheFloodIsNoRecovery() {
    Sight withOnce = new Sight(Sight.Kind.LOG, true, false, true, 0, null);
    Story story =
        new Story(
                new Plan.Load(
                    "default",
                    Carrier.HTTP,
                    Promises.recovery(500),
                    withOnce,
                    1_000_000,
                    List.of()))
            .accepted(1600)
            .completed(1700);
    check.cannotTell(story).contains("outcomes.once never showed them");
    check.passes(story.sighting(Sighting.Kind.ONCE, 1690, ""));
    check.fails(
        new Story(
                new Plan.Load(
                    "default",
                    Carrier.HTTP,
                    Promises.recovery(500),
                    withOnce,
                    1_000_000,
                    List.of()))
            .accepted(1600)
            .completed(9000));
  }

  @Test
  void theShareThatMayFailHoldsAfterTheFloodToo() {
    Story story =
        new Story(
            new Plan.Load(
                "default",
                Carrier.HTTP,
                Promises.recovery(500).with(Expect::failed, 0.5),
                Story.FILE,
                1_000_000,
                List.of()));
    story.accepted(0).completed(50).accepted(10).completed(60);
    check.fails(story.accepted(1600).outcome(State.FAILED, 1700)).contains("none of the 1");
    check.passes(story.accepted(1610).completed(1710));
    check.cannotTell(story.accepted(1620).outcome(State.FAILED, 1720)).contains("2 of the 3");
    story.accepted(1630).outcome(State.FAILED, 1730).accepted(1640).outcome(State.FAILED, 1740);
    check.fails(story).contains("4 of the 5");
  }

  @Test
  void fallingFurtherBehindIsNoRecovery() {
    Story story = flooded().accepted(1600).completed(1700).accepted(1700).completed(2000);
    check.passes(story);
    check
        .cannotTell(story.accepted(1800).completed(2400).accepted(1900).completed(2900))
        .contains("further and further behind");
  }

  @Test
  void tasksThatNoLongerCallTheDependencyAreNoRecovery() {
    Story story =
        flooded().accepted(0).sighting(Sighting.Kind.CALL, 5, "GET /price on api").completed(10);
    story.accepted(1600).completed(1610).sighting(Sighting.Kind.NO_CALL, 9000, "GET /price on api");
    check.cannotTell(story).contains("without a call that earlier tasks made");
    check.passes(story.accepted(1700).completed(1710));
  }

  @Test
  void theClockStartsWhenTheLastFaultEnds() {
    check.passes(
        flooded().fault("down", 0, 2000, true).rejected(2400).accepted(2600).completed(2650));
  }

  @Test
  void noTaskAfterTheFloodIsNoPass() {
    check.cannotTell(flooded()).contains("no task was offered");
    check.cannotTell(new Story(Promises.recovery(500)).accepted(900).completed(950));
  }

  @Test
  void anotherWorkloadsFloodCounts() {
    Story story = new Story();
    for (int at = 0; at <= 1000; at += 10) {
      story.rejected(at);
    }
    story
        .workload("light", Promises.recovery(500))
        .rejected(900)
        .accepted(1600)
        .completed(1700)
        .accepted(2600)
        .completed(2700);
    check.passes(story);
    check.fails(story.rejected(3000));
  }
}
