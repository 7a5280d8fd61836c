package dev.lastcall.check;

import static dev.lastcall.history.Job.Fate.QUEUED;
import static dev.lastcall.history.Job.Fate.RETURNED;
import static dev.lastcall.history.Job.Fate.RUNNING;
import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Job;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Story;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PoolTerminatedTest {
  private final Judged check = new Judged("pool-terminated");

  private static Story stopped(String prefix, long exit) {
    return new Story(Promises.windows(2000, 1000, prefix)).sigterm(1000, 9000).exit(exit, 143);
  }

  @Test
  void terminatingWithinBothWindowsPasses() {
    check.passes(stopped(null, 4000).pool(1000, 3000, 3900).accepted(0).job(RETURNED, 0, 3900));
  }

  @Test
  void terminatingLaterFails() {
    check
        .fails(stopped(null, 5000).pool(1000, NEVER, 4500).accepted(0).job(RETURNED, 0, 4500))
        .contains(
            "terminated only 3.5 s after shutdown(); the limit is 3 s",
            "shutdownNow() was never called");
  }

  @Test
  void neverShuttingDownFails() {
    check
        .fails(stopped(null, 1100).pool(NEVER, NEVER, NEVER).accepted(0).job(RUNNING, 0, NEVER))
        .contains("was never shut down", "1 running and 0 queued");
  }

  @Test
  void exitingWithoutWaitingFails() {
    check
        .fails(stopped(null, 1100).pool(1000, NEVER, NEVER).accepted(0).job(RUNNING, 0, NEVER))
        .contains("awaitTermination()");
  }

  @Test
  void aFrameworksOwnPoolIsNotJudged() {
    check.passes(
        stopped(null, 4000)
            .pool(1000, NEVER, 1500)
            .accepted(0)
            .job(RETURNED, 0, 1500)
            .pool(NEVER, NEVER, NEVER)
            .job(QUEUED, NEVER, NEVER)
            .untagged());
  }

  @Test
  void aPoolThatIdsDoNotReachMustBeNamed() {
    Function<String, Story> untagged =
        p -> stopped(p, 4000).pool(1000, NEVER, 1500).accepted(0).job(RETURNED, 0, 1500).untagged();
    check
        .cannotTell(untagged.apply(null))
        .contains("did not see the tasks", "it saw pool \"worker-\"", "expect.pool");
    check.cannotTell(untagged.apply("other-")).contains("\"other-\"");
    check.passes(untagged.apply("worker-"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"it did not start", "it dropped 7 events"})
  void aProbeWithAGapProvesNothing(String gap) {
    check
        .cannotTell(
            stopped(null, 4000)
                .probeGap(gap)
                .pool(1000, NEVER, 1500)
                .accepted(0)
                .job(RETURNED, 0, 1500))
        .contains(gap);
  }

  @Test
  void anIdlePoolProvesNothing() {
    check.tooEasy(
        stopped(null, 1100).pool(1000, NEVER, 1001).accepted(0).job(RETURNED, 0, 5).completed(5));
  }

  /** The pool is shut down only once it has drained, 3.5 s after the signal. */
  private static Story drainingFirst() {
    return stopped(null, 4600)
        .pool(4500, NEVER, 4501)
        .accepted(0)
        .job(RETURNED, 0, 4500)
        .completed(4500);
  }

  @Test
  void theDrainCountsFromWhenIntakeClosed() {
    check
        .fails(drainingFirst().rejected(1010))
        .contains("worked on for 3.49 s after intake closed");
    check.passes(
        drainingFirst().accepted(3000).job(RETURNED, 3000, 3100).completed(3100).rejected(3020));
    check.cannotTell(drainingFirst()).contains("Let the load go on");
  }

  @Test
  void aRejectionByAFullTargetDoesNotShowThatIntakeClosed() {
    check.cannotTell(drainingFirst().rejected(500).rejected(1010));
  }

  @Test
  void workThatGoesOnInAnotherPoolIsNoPass() {
    Story story =
        new Story(Promises.windows(2000, 1000, "worker-"), Story.LOG)
            .sigterm(1000, 9000)
            .exit(3000, 143)
            .pool(1000, NEVER, 1100);
    story
        .accepted(900)
        .job(RETURNED, 900, 1099)
        .completed(1900)
        .accepted(950)
        .job(RETURNED, 950, 1099)
        .completed(2500);
    check.cannotTell(story).contains("the work goes on somewhere that was not judged");
  }

  @Test
  void aHookMayFinishWhatThePoolGaveBackOnlyWithinTheWindow() {
    Function<Long, Story> finishedBy =
        last ->
            new Story(Promises.windows(1000, null, null), Story.LOG)
                .sigterm(1000, 9000)
                .exit(last + 10, 143)
                .pool(1000, 1100, 1150)
                .accepted(900)
                .job(RETURNED, 900, 1099)
                .completed(1099)
                .accepted(950)
                .job(Job.Fate.DRAINED, NEVER, 1100)
                .completed(last - 200)
                .accepted(960)
                .job(Job.Fate.DRAINED, NEVER, 1100)
                .completed(last);
    check.passes(finishedBy.apply(1900L));
    check.cannotTell(finishedBy.apply(4000L)).contains("shutdown hook");
  }

  @Test
  void aLoopsWorkMayHaveGoneOnUntilItsLastOutcome() {
    Function<Long, Story> lastAt =
        at ->
            new Story(Promises.windows(1000, null, "worker-"), Story.LOG)
                .sigterm(1000, 9000)
                .exit(at + 20, 143)
                .pool(at + 5, NEVER, at + 10)
                .accepted(900)
                .job(RETURNED, -500, at + 10)
                .untagged()
                .origin(Job.Trigger.PERIODIC, Job.NONE, Job.NONE)
                .completed(1500)
                .accepted(950)
                .completed(at)
                .rejected(1010);
    check.passes(lastAt.apply(1900L));
    check.cannotTell(lastAt.apply(2500L)).contains("worked on for between");
  }

  @Test
  void theExecutorBehindAnOwnQueueIsWhatIsJudged() {
    Function<Long, Story> shutDown =
        at ->
            stopped(null, 2000)
                .pool(at, NEVER, at == NEVER ? NEVER : 1600)
                .job(at == NEVER ? RUNNING : RETURNED, -500, at == NEVER ? NEVER : 1600)
                .pool("inbox", Pool.Kind.QUEUE, NEVER, NEVER, NEVER)
                .accepted(900)
                .job(RETURNED, 900, 1500)
                .origin(Job.Trigger.AT_ONCE, Job.NONE, 0)
                .completed(1500);
    check.passes(shutDown.apply(1001L));
    check
        .fails(shutDown.apply(NEVER))
        .contains("pool \"worker-\" ran tasks and was never shut down");
  }
}
