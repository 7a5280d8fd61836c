package dev.lastcall.check;

import dev.lastcall.history.Sighting;
import dev.lastcall.history.Story;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.State;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class TasksSucceedTest {
  private final Judged check = new Judged("tasks-succeed");

  private static Story oneDone(Expect expect) {
    return new Story(expect, Story.LOG).accepted(0).completed(50);
  }

  @Test
  void aFailureWithNoReasonFails() {
    check.passes(oneDone(Expect.NOTHING));
    check
        .fails(oneDone(Expect.NOTHING).accepted(100).outcome(State.FAILED, 200))
        .contains("1 of 2 accepted tasks failed", "expect.failed", "t-1");
  }

  @Test
  void aFaultExcusesOnlyTheTasksThatLivedThroughIt() {
    Supplier<Story> faulty = () -> oneDone(Expect.NOTHING).fault("down", 300, 600, true);
    check.passes(faulty.get().accepted(100).outcome(State.FAILED, 400));
    check.fails(faulty.get().accepted(100).outcome(State.FAILED, 150));
    check.fails(faulty.get().accepted(700).outcome(State.FAILED, 800));
  }

  @Test
  void aFaultThatFailedNoTaskDoesNotExplainThoseThatFailAtTheSignal() {
    BiFunction<Integer, Integer, Story> failing =
        (faultFrom, at) -> {
          Story story =
              oneDone(Expect.NOTHING)
                  .fault("delay", faultFrom, 5000, true)
                  .sigterm(1000, 9000)
                  .exit(3000, 0);
          story.accepted(100).completed(400);
          story.accepted(900).outcome(State.FAILED, at);
          return story.accepted(950).outcome(State.FAILED, at);
        };
    check.cannotTell(failing.apply(0, 1002)).contains("2 tasks failed just at the signal");
    check.passes(failing.apply(800, 1002));
    check.passes(failing.apply(0, 2500));
  }

  @Test
  void aTaskMayBeGivenUpOnlyAfterAStatedDrain() {
    BiFunction<Integer, Integer, Story> givenUp =
        (drain, at) ->
            oneDone(Promises.failed(0, drain))
                .sigterm(1000, 9000)
                .exit(4000, 0)
                .accepted(900)
                .outcome(State.FAILED, at);
    check.passes(givenUp.apply(2000, 3000));
    check.fails(givenUp.apply(2000, 1500)).contains("once the drain window has ended");
    check.fails(givenUp.apply(null, 3000)).contains("state that time as expect.drain");
  }

  @Test
  void afterARestartAFailureIsLikeAnyOther() {
    Function<Double, Story> declined =
        share ->
            oneDone(Promises.failed(share, 100))
                .sigterm(1000, 9000)
                .exit(1200, 0)
                .accepted(900)
                .outcome(State.HANDED_BACK, 1100)
                .restart(1300, 1400)
                .outcome(State.FAILED, 1500);
    check.passes(declined.apply(0.5));
    check.fails(declined.apply(0.49)).contains("after the restart");
  }

  @Test
  void aWorkloadThatCompletedNothingNeverPasses() {
    check
        .cannotTell(new Story(Promises.failed(1, null)).accepted(0).outcome(State.FAILED, 50))
        .contains("none of the 1 accepted");
    check
        .cannotTell(oneDone(Expect.NOTHING).workload("other", Expect.NOTHING).rejected(10))
        .contains("workload \"other\": nothing was accepted");
  }

  @Test
  void aTargetMayNotRejectWhileItHoldsNoTask() {
    check.passes(oneDone(Expect.NOTHING).rejected(20));
    check.fails(oneDone(Expect.NOTHING).rejected(900)).contains("while the target held no task");
    check.passes(
        oneDone(Expect.NOTHING).rejected(20).sighting(Sighting.Kind.ONCE, 950, "").rejected(900));
    check.passes(oneDone(Promises.rejections(null, 0.9, null)).rejected(900));
    check.passes(oneDone(Expect.NOTHING).fault("down", 800, 1000, true).rejected(900));
  }

  @Test
  void failuresOnAStarvedMachineAreNotHeldAgainstTheTarget() {
    check.cannotTell(
        oneDone(Expect.NOTHING).stall(100, 900).accepted(100).outcome(State.FAILED, 1000));
  }
}
