package dev.lastcall.check;

import static dev.lastcall.history.Answer.UNSENT;
import static dev.lastcall.history.Task.Trouble.REFUSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.Sighting;
import dev.lastcall.history.Story;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.State;
import org.junit.jupiter.api.Test;

class RefusalsTest {
  private static final Expect MAY_REJECT = Promises.rejections(null, 0.5, null);

  private final Judged check = new Judged("serves-while-terminating");

  /** Pods that get traffic for 300 ms, and of which the first serves a task in that time. */
  private static Story pods(long preStop, Expect expect) {
    return Rollouts.working(Rollouts.logging(expect).pods(300, preStop).rolledOut(null), 4)
        .accepted(2010)
        .completed(2020);
  }

  private static Story pods(long preStop) {
    return pods(preStop, Expect.NOTHING);
  }

  @Test
  void passesIfEveryTaskIsAccepted() {
    check.passes(pods(400)).contains("all 5 tasks offered during the rollout were accepted");
    check.passes(Rollouts.rolledOut());
  }

  @Test
  void aSignalThatComesWhileThereIsTraffic() {
    check
        .fails(pods(0).replica(2).rejected(4100))
        .contains("refused by replica 2 (old) after its signal", "Add a preStop sleep");
    check.fails(pods(100).rejected(2200)).contains("Make preStop last longer");
  }

  @Test
  void aStarvedMachineExcusesARejectionButNoExitWithinTheTraffic() {
    check.cannotTell(starved().rejected(2300));
    check
        .fails(starved().task(2800, 2800, UNSENT, 0, REFUSED))
        .contains("by replica 1 (old) after its signal");
  }

  /** Replica 1 exits at 2.6 s, and gets traffic until 3 s. */
  private static Story starved() {
    return Rollouts.working(Rollouts.logging(Expect.NOTHING).pods(1000, 0).rolledOut(null), 4)
        .stall(0, 1500);
  }

  @Test
  void aHookThatClosesTheIntake() {
    check.fails(pods(400).rejected(2100)).contains("by replica 1 (old) during its preStop");
  }

  @Test
  void aNewReplicaThatReportsReadyTooSoon() {
    check
        .fails(pods(400, MAY_REJECT).replica(3).rejected(2100))
        .contains("replica 3 (new), which had reported ready 3 s before it served");
  }

  @Test
  void aNewReplicaThatIsFullOfWhatItTookOverWasNotReadyTooSoon() {
    Story story = pods(400, MAY_REJECT).accepted(1900).outcome(State.HANDED_BACK, 2500);
    story.replica(3).sighting(Sighting.Kind.NAMED, 2600, "").completed(3500).rejected(3000);
    check.passes(story);
  }

  @Test
  void aReplicaInServiceMayRejectOnlyIfTheScenarioSaysSo() {
    check.fails(pods(400).replica(2).rejected(3000)).contains("which was in service");
    check.passes(pods(400, MAY_REJECT).replica(2).rejected(3000)).contains("but for 1");
    check.fails(pods(400, MAY_REJECT).replica(2).task(3000, 3001, UNSENT, 0, REFUSED));
  }

  @Test
  void aMomentWithNoReplica() {
    Story story = Rollouts.rolledOut().replica(2).sigterm(1500, 5000).exit(1600, 143);
    story.replica(1).sigterm(1000, 5000).exit(1100, 143).task(1700, 1700, UNSENT, 0, REFUSED);
    check.fails(story).contains("found no replica ready", "stop.rollout.unavailable");
  }

  @Test
  void aClientThatStayedAfterTheTrafficMayBeTurnedAwayAndIsListed() {
    Story story = pods(400).rejected(2350);
    check.passes(story);
    assertThat(Judge.judge(story.history()).notChecked())
        .anyMatch(it -> it.reason().contains("1 task was turned away on a connection"));
    check.passes(Rollouts.rolledOut().rejected(2001));
  }

  @Test
  void trafficThatOutlastsTheRolloutIsStillJudged() {
    Story story =
        Rollouts.working(Rollouts.logging(Expect.NOTHING).pods(3000, 0).rolledOut(null), 4);
    check.fails(story.replica(2).task(6000, 6001, UNSENT, 0, REFUSED));
  }

  @Test
  void tasksThatAllWentToOtherReplicasShowNothingOfTheOneThatTerminated() {
    Story story = Rollouts.logging(Expect.NOTHING).pods(300, 0).oneStopped();
    check.cannotTell(story).contains("no task was offered");
    check
        .tooEasy(story.replica(2).accepted(2100))
        .contains("no task went to a terminating replica");
    check.passes(story.replica(1).accepted(2200)).contains("in the 300 ms after");
    check.fails(story.rejected(2250));
  }
}
