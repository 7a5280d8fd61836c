package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Fleet;
import dev.lastcall.history.Story;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.State;
import org.junit.jupiter.api.Test;

class RolloutCompletesTest {
  private final Judged check = new Judged("rollout-completes");

  private static Fleet fleet() {
    return Rollouts.logging(Expect.NOTHING);
  }

  @Test
  void passesOnceTheNewReplicasCompleteTasks() {
    check.passes(Rollouts.rolledOut()).contains("2 replicas were replaced in 3.6 s");
    check.notChecked(Rollouts.oneStopped(Expect.NOTHING)).contains("stop.rollout");
  }

  @Test
  void aReplacementThatNeverBecomesReady() {
    check
        .fails(fleet().stuck(NEVER).replica(3).exit(1500, 1))
        .contains("replica 3 (new) never became ready", "no such column");
    check.cannotTell(fleet().stuck(NEVER).replica(3).exit(3500, 137).freeze(1000, 3400));
  }

  @Test
  void aReplacementThatDiesAfterItWasReady() {
    check.fails(fleet().stuck(2000).replica(3).exit(2100, 1)).contains("replica 3 (new) died");
    check.cannotTell(fleet().stuck(2000).replica(3).exit(3500, 1).freeze(1000, 3400));
  }

  @Test
  void aReplacementThatAcceptsNothingWithNoFaultOn() {
    Story story = Rollouts.working(fleet().rolledOut(null), 3).replica(4).rejected(5100);
    check.fails(story).contains("replica 4 (new) reported ready, and accepted none of its 1 task");
    check.passes(story.fault("down", 5050, 5200, true));
  }

  @Test
  void aRolloutThatWasNotSeenToWorkDoesNotPass() {
    check.cannotTell(fleet().stuck(2000)).contains("did not reach its end");
    Story story = Rollouts.working(fleet().rolledOut(null), 2);
    check.cannotTell(story).contains("the load was too short", "4.6 s");
    check
        .cannotTell(story.replica(3).accepted(5000).outcome(State.FAILED, 5100))
        .contains("none of the 1 task that came after the rollout completed");
  }
}
