package dev.lastcall.check;

import static dev.lastcall.history.Job.Fate.DISCARDED;
import static dev.lastcall.history.Job.Fate.DRAINED;
import static dev.lastcall.history.Job.Fate.QUEUED;
import static dev.lastcall.history.Job.Fate.RETURNED;
import static dev.lastcall.history.Job.Fate.RUNNING;
import static dev.lastcall.history.Job.Fate.THREW;
import static dev.lastcall.history.Mark.Kind.SETTLING;
import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.Job;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Story;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.State;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NoLostTasksTest {
  private final Judged check = new Judged("no-lost-tasks");

  private static Story stopped() {
    return new Story().sigterm(1000, 5000).exit(3100, 143);
  }

  @Test
  void anyOutcomeKeepsThePromise() {
    check
        .passes(
            stopped()
                .accepted(0)
                .completed(50)
                .accepted(10)
                .outcome(State.FAILED, 50)
                .accepted(900)
                .outcome(State.HANDED_BACK, 3000))
        .contains("all 3 accepted");
  }

  @Test
  void namesTheTasksThatShutdownNowReturned() {
    Story story =
        stopped()
            .pool(1000, 3000, 3010)
            .accepted(0)
            .job(RETURNED, 0, 10)
            .completed(10)
            .accepted(10)
            .job(DRAINED, NEVER, 3000)
            .accepted(20)
            .job(DRAINED, NEVER, 3000);
    check
        .fails(story)
        .isEqualTo(
            """
            2 of 3 accepted tasks have no outcome
            2 were returned by shutdownNow() on pool "worker-" 2 s after SIGTERM and never recorded
            for example t-1, t-2
            Persist or fail the tasks that shutdownNow() returns.\
            """);
    assertThat(Judge.judge(story.history()).lost()).containsExactly(1, 2);
  }

  @ParameterizedTest
  @CsvSource({
    "QUEUED, still queued on pool", "RUNNING, still running on pool",
        "RETURNED, returned and recorded nothing",
    "CANCELLED, cancelled on", "EVICTED, DiscardOldestPolicy", "DISCARDED, by DiscardPolicy",
    "DROPPED_AFTER_SHUTDOWN, after shutdown()", "REFUSED, yet answered as accepted",
        "HANDLED, rejection handler"
  })
  void eachFateHasItsOwnCause(Job.Fate fate, String cause) {
    check
        .fails(stopped().pool(1000, NEVER, NEVER).accepted(0).job(fate, NEVER, NEVER))
        .contains(cause);
  }

  @Test
  void theProbeNeverProvesCompletion() {
    check.fails(stopped().pool(1000, NEVER, 1001).accepted(0).job(RETURNED, 1, 2));
  }

  @Test
  void groupsExceptionsByClassAndShowsOne() {
    check
        .fails(
            stopped()
                .pool(1000, NEVER, 1001)
                .accepted(0)
                .job(THREW, 1, NEVER, 2, "java.io.IOException: t-0")
                .accepted(1)
                .job(THREW, 1, NEVER, 2, "java.io.IOException: t-1"))
        .contains("2 ran on pool \"worker-\", threw java.io.IOException: t-0");
  }

  @Test
  void saysThatTheCauseIsUnknownWithoutTheProbe() {
    check
        .fails(stopped().probeGap("the target is not a JVM").accepted(0))
        .contains("not known, because the target is not a JVM");
  }

  @Test
  void aProgramThatDiesOfTheSignalIsToldSo() {
    LongFunction<Story> exitingAt =
        at -> new Story().sigterm(1000, 5000).exit(at, 143).probeGap("it is not a JVM").accepted(0);
    check.fails(exitingAt.apply(1020)).contains("no handler for SIGTERM", "use exec");
    check.fails(exitingAt.apply(3000)).doesNotContain("no handler");
  }

  @Test
  void aRestartMustCompleteWhatWasHandedBack() {
    Supplier<Story> restarted =
        () ->
            stopped()
                .restart(3200, 3200)
                .mark(SETTLING, 4000)
                .accepted(0)
                .outcome(State.HANDED_BACK, 3000);
    check.passes(restarted.get().completed(5000));
    check.fails(restarted.get()).contains("handed back, and the restart never finished them");
    check.passes(restarted.get().outcome(State.FAILED, 5000));
    check.passes(
        restarted
            .get()
            .completed(5000)
            .accepted(1)
            .outcome(State.HANDED_BACK, 10)
            .outcome(State.FAILED, 500));
  }

  @Test
  void workStillProgressingIsNotLost() {
    Story story =
        new Story()
            .mark(SETTLING, 1000)
            .mark(Mark.Kind.SETTLE_RAN_OUT, 11_000)
            .endsAt(11_000)
            .accepted(0)
            .completed(9000)
            .accepted(1);
    check.cannotTell(story).contains("still progressing", "Raise settle");
    assertThat(Judge.judge(story.history()).lost()).isEmpty();
  }

  @Test
  void workThatHasStoppedProgressingIsLost() {
    check.fails(
        new Story()
            .mark(SETTLING, 1000)
            .mark(Mark.Kind.SETTLE_RAN_OUT, 11_000)
            .endsAt(11_000)
            .accepted(0)
            .completed(2000)
            .accepted(1));
  }

  @Test
  void aTaskThatStaysPendingInARunningTargetIsNoPass() {
    check
        .cannotTell(new Story().mark(SETTLING, 1000).accepted(0).outcome(State.HANDED_BACK, 0))
        .contains("never stopped");
  }

  @Test
  void tellsATargetThatDidNotWaitFromOneThatGaveUp() {
    Function<Integer, Story> exiting =
        at ->
            new Story()
                .sigterm(1000, 9000)
                .exit(at, 143)
                .pool(1000, NEVER, NEVER)
                .accepted(0)
                .job(QUEUED, NEVER, NEVER);
    check.fails(exiting.apply(1100)).contains("did not wait for the pool");
    check.fails(exiting.apply(6000)).contains("gave up on the pool 5 s after shutdown()");
  }

  @Test
  void evidenceThatIsWrittenOnAcceptanceIsNoPass() {
    Supplier<Story> drained =
        () -> stopped().pool(1000, 3000, 3010).accepted(0).job(DRAINED, NEVER, 3000);
    check
        .cannotTell(drained.get().completed(1))
        .contains("1 task was counted as completed", "never ran");
    // The service ran what shutdownNow() returned on its own thread.
    check.passes(drained.get().completed(3050));
  }

  @Test
  void aDiscardedTaskIsLostWhileOthersProgress() {
    Story story =
        new Story()
            .mark(SETTLING, 1000)
            .mark(Mark.Kind.SETTLE_RAN_OUT, 11_000)
            .endsAt(11_000)
            .pool(NEVER, NEVER, NEVER)
            .accepted(0)
            .completed(9000)
            .accepted(1)
            .job(QUEUED, NEVER, NEVER)
            .accepted(2)
            .job(DISCARDED, NEVER, 2);
    assertThat(Judge.judge(story.history()).lost()).containsExactly(2);
  }

  @Test
  void recognisesATaskThatWaitsOnItsOwnPool() {
    check
        .fails(
            new Story()
                .mark(SETTLING, 1000)
                .pool(NEVER, NEVER, NEVER)
                .accepted(0)
                .job(RUNNING, 1, NEVER)
                .stack(500, "FutureTask.get")
                .job(QUEUED, NEVER, NEVER))
        .contains("waiting for subtasks", "FutureTask.get");
  }

  @Test
  void nothingAcceptedIsNoPass() {
    check.cannotTell(new Story().rejected(0)).contains("nothing was accepted");
    check
        .cannotTell(
            new Story().accepted(0).completed(5).workload("fast", Expect.NOTHING).rejected(1))
        .contains("workload \"fast\": nothing was accepted");
  }

  @Test
  void nothingInFlightAtTheSignalIsNoPass() {
    check.tooEasy(stopped().accepted(0).completed(50)).contains("nothing was in flight");
  }

  @Test
  void anOutcomeFirstSeenJustAfterTheSignalMayHaveComeBeforeIt() {
    check.tooEasy(stopped().accepted(950).completed(960));
    check.passes(stopped().accepted(950).completed(1200));
  }

  @Test
  void aFlushOnTheSignalShowsWorkInFlightIfTasksUsuallyTakeLonger() {
    Function<Integer, Story> flushed =
        usual -> stopped().accepted(0).completed(usual).accepted(990).completed(1000);
    check.passes(flushed.apply(500));
    check.tooEasy(flushed.apply(10)).contains("no task is known to have been in flight");
  }

  @Test
  void aTargetThatCannotStartAgainProvesNothingOfWhatItHandedBack() {
    check
        .cannotTell(stopped().accepted(0).outcome(State.HANDED_BACK, 3000).restart(3200, NEVER))
        .contains("did not become ready");
  }

  @Test
  void aFrozenDependencyLosesNothing() {
    Story story = stopped().freeze(500, 7500).accepted(600);
    check.cannotTell(story).contains("held up");
    new Judged("run-valid").cannotTell(story).contains("\"db\" did not answer the harness for 7 s");
    assertThat(Judge.judge(story.history()).lost()).isEmpty();
  }
}
