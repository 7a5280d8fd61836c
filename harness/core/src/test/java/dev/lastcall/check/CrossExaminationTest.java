package dev.lastcall.check;

import static dev.lastcall.history.Job.Fate.DRAINED;
import static dev.lastcall.history.Job.Fate.RETURNED;
import static dev.lastcall.history.Job.Fate.RUNNING;
import static dev.lastcall.history.Job.Fate.THREW;
import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Job;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Sight;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Story;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.State;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class CrossExaminationTest {
  private final Judged check = new Judged("no-lost-tasks");

  /** One whole task of 500 ms, and another that is accepted just before the stop. */
  private static Story stopped(Sight sight) {
    return new Story(Expect.NOTHING, sight)
        .sigterm(1000, 5000)
        .exit(1300, 143)
        .pool(1000, 1200, NEVER)
        .accepted(0)
        .job(RETURNED, 10, 510)
        .completed(510)
        .accepted(900);
  }

  private static Story logging() {
    return stopped(Story.LOG);
  }

  @Test
  void aCompletedTaskWhoseJobThrewIsDoubtedAndBothAreQuoted() {
    check
        .cannotTell(
            logging().job(THREW, 910, NEVER, 1100, "java.io.IOException: gone").completed(1100))
        .contains(
            "t-1: its outcome was seen 100 ms after SIGTERM", "threw java.io.IOException: gone");
  }

  @Test
  void anAttemptThatThrewMayBeMadeGood() {
    check.passes(
        logging()
            .job(THREW, 910, NEVER, 950, "java.io.IOException")
            .job(RETURNED, 960, 1150)
            .completed(1150));
  }

  @Test
  void anOutcomeDoesNotVouchForATaskThatWasCut() {
    check
        .cannotTell(logging().job(RUNNING, 910, NEVER).completed(920))
        .contains("1 task was counted as completed but cut short");
    check.cannotTell(logging().job(RETURNED, 910, 1200, 1201, null).completed(1201));
    check.cannotTell(logging().job(RETURNED, 700, 1200, 1201, null).woken().completed(1201));
  }

  @Test
  void aTaskMayBeCutJustAfterItsLastWrite() {
    check.passes(logging().job(RUNNING, 910, NEVER).completed(1290));
    check.passes(logging().job(RETURNED, 700, 1200, 1210, null).completed(1209));
  }

  @Test
  void aSlowReplyToTheLastWriteIsNotAnEarlyOutcome() {
    check.passes(
        stopped(Story.SQL)
            .fault("latency", 0, 2000, true)
            .job(RUNNING, 910, NEVER)
            .completed(1190));
    check.cannotTell(
        logging().fault("latency", 0, 2000, true).job(RUNNING, 910, NEVER).completed(1190));
  }

  @Test
  void aCutTaskMayBeCompletedAfterTheRestart() {
    check.passes(logging().job(RUNNING, 910, NEVER).restart(2000, 2100).completed(3000));
  }

  @Test
  void aCallThatIsStillOpenContradictsAnOutcomeThatDidNotWaitForIt() {
    Supplier<Story> calling =
        () ->
            logging()
                .job(RETURNED, 910, 1100)
                .completed(1100)
                .accepted(100)
                .sighting(Sighting.Kind.OPEN_CALL, 110, "payments");
    check.cannotTell(calling.get().completed(111)).contains("payments had not answered");
    check.passes(calling.get().completed(700));
  }

  @Test
  void aCallWhoseReplyNeverCameProvesNeitherCompletionNorLoss() {
    check
        .cannotTell(stopped(Story.CALLS).sighting(Sighting.Kind.UNANSWERED, 1300, ""))
        .contains("exited before the reply came");
  }

  @Test
  void aJobThatReturnedIntoASilentLogIsNotSeenToBeLost() {
    check
        .cannotTell(logging().job(RETURNED, 910, 1100))
        .contains("the probe saw their jobs return");
    check.fails(
        logging().job(RETURNED, 910, 1100).accepted(950).job(RETURNED, 950, 1250).completed(1250));
    check.fails(stopped(Story.FILE).job(RETURNED, 910, 1100));
  }

  @Test
  void aFailureIsNotTheEndOfATaskWhoseRetryWasDropped() {
    Story story =
        new Story(Promises.failed(1, null), Story.LOG)
            .sigterm(1000, 5000)
            .exit(1300, 143)
            .pool(1000, NEVER, 1200)
            .pool("retry-", Pool.Kind.SCHEDULED, NEVER, 1200, 1201);
    story
        .accepted(0)
        .on(0)
        .job(RETURNED, 0, 100)
        .on(1)
        .job(RETURNED, 600, 601)
        .delayed()
        .completed(601);
    story
        .accepted(800)
        .on(0)
        .job(RETURNED, 800, 900)
        .outcome(State.FAILED, 900)
        .on(1)
        .job(DRAINED, NEVER, 1200)
        .delayed();
    check.cannotTell(story).contains("more of their work was waiting", "\"retry-\"");
  }

  @Test
  void aCompletionThatTheSecondSourceNeverSawIsDoubted() {
    Sight withOnce = new Sight(Sight.Kind.LOG, true, false, true, 0, null);
    check
        .cannotTell(new Story(Expect.NOTHING, withOnce).accepted(0).completed(50))
        .contains("outcomes.once never showed them");
  }

  private static Story lines() {
    return new Story(Expect.NOTHING, Story.LOG)
        .sigterm(1000, 5000)
        .exit(1300, 0)
        .probeGap("it is not a JVM")
        .accepted(0)
        .logged(400, "job 1 finished", 0);
  }

  @Test
  void aCallThatOnlyTheShutdownLeavesOutIsDoubted() {
    String ship = "POST /ship on api";
    BiFunction<Story, Integer, Story> skipping =
        (story, called) ->
            story
                .sighting(Sighting.Kind.CALL, called, ship)
                .accepted(900)
                .logged(1250, "job 1 finished", 0)
                .sighting(Sighting.Kind.NO_CALL, 1300, ship);
    check.cannotTell(skipping.apply(lines(), 390)).contains("t-1", "left out " + ship);

    Story afterTheOutcome = skipping.apply(lines(), 450);
    check.passes(afterTheOutcome);
    Story optional =
        skipping
            .apply(lines(), 390)
            .accepted(10)
            .logged(410, "job 1 finished", 0)
            .sighting(Sighting.Kind.NO_CALL, 1300, ship);
    check.passes(optional);
  }

  @Test
  void outcomesThatDisappearOnlyAfterTheStopAreDoubted() {
    Story story =
        lines()
            .accepted(900)
            .logged(1250, "job 1 finished", 0)
            .sighting(Sighting.Kind.GONE, 1300, "");
    check.cannotTell(story).contains("disappeared", "was gone 300 ms after SIGTERM");
    check.passes(
        story.accepted(10).logged(410, "job 1 finished", 0).sighting(Sighting.Kind.GONE, 600, ""));
  }

  @Test
  void clearingElsewhereDoesNotExcuseAnOutcomeThatDisappears() {
    Supplier<Story> vanished =
        () ->
            lines()
                .accepted(900)
                .logged(1250, "job 1 finished", 0)
                .sighting(Sighting.Kind.GONE, 1300, "");
    check
        .cannotTell(
            vanished
                .get()
                .accepted(10)
                .logged(410, "job 1 finished", 0)
                .sighting(Sighting.Kind.GONE, 600, "store"))
        .contains("disappeared");
    check
        .cannotTell(
            vanished
                .get()
                .workload("purged", Expect.NOTHING)
                .accepted(10)
                .completed(410)
                .sighting(Sighting.Kind.GONE, 600, ""))
        .contains("disappeared");
  }

  @Test
  void jobsThatAStopFlagEndsEarlyAreDoubtedUnlessTheWorkItselfWasSeen() {
    BiFunction<Sight, Long, Story> ending =
        (sight, at) -> {
          Story story =
              new Story(Expect.NOTHING, sight)
                  .sigterm(1000, 5000)
                  .exit(1600, 0)
                  .pool(1000, NEVER, 1550);
          story
              .accepted(0)
              .job(RETURNED, 0, 600)
              .completed(600)
              .sighting(Sighting.Kind.ONCE, 590, "");
          for (long began : new long[] {800, 810}) {
            story
                .accepted(began)
                .job(RETURNED, began, at)
                .completed(at)
                .sighting(Sighting.Kind.ONCE, at, "");
          }
          return story;
        };
    check
        .cannotTell(ending.apply(Story.LOG, 1020L))
        .contains("ended early at the signal", "220 ms");
    check.passes(ending.apply(Story.LOG, 1410L));
    check.passes(ending.apply(new Sight(Sight.Kind.LOG, true, false, true, 0, null), 1020L));
  }

  @Test
  void aFallbackIsBelievedIfTheSecondSourceSawItDoTheWork() {
    Function<Integer, Story> calledAt =
        at -> {
          Story story =
              new Story(Expect.NOTHING, new Sight(Sight.Kind.LOG, true, false, true, 0, null))
                  .pool(NEVER, NEVER, NEVER)
                  .pool("next-", Pool.Kind.THREAD_POOL, NEVER, NEVER, NEVER);
          story
              .accepted(0)
              .on(0)
              .job(RETURNED, 0, 50)
              .on(1)
              .job(RETURNED, 60, 70)
              .sighting(Sighting.Kind.ONCE, 40, "")
              .completed(70);
          story.accepted(100).on(0).job(Job.Fate.THREW, 100, NEVER, 150, "java.io.IOException");
          return story
              .on(1)
              .job(RETURNED, 160, 170)
              .origin(Job.Trigger.AT_ONCE, 2, Job.NONE)
              .sighting(Sighting.Kind.ONCE, at, "")
              .completed(170);
        };
    check.passes(calledAt.apply(165));
    check.cannotTell(calledAt.apply(140)).contains("their jobs threw");
  }

  @Test
  void aLineThatOnlyTheShutdownPrintsIsDoubted() {
    check.passes(lines().accepted(900).logged(1250, "job 1 finished", 0));
    check
        .cannotTell(lines().accepted(900).logged(1250, "job 2 finished with error", 0))
        .contains("\"job 2 finished with error\"", "\"job 1 finished\"");
  }

  @Test
  void aWordingThatCalmTasksHaveTooIsBelievedUnlessItPutsAWordBeforeTheMatch() {
    BiFunction<String, Integer, Story> also =
        (line, lead) ->
            lines()
                .accepted(1)
                .logged(401, line, lead)
                .accepted(2)
                .logged(402, line, lead)
                .accepted(3)
                .logged(403, line, lead)
                .accepted(900)
                .logged(1250, line, lead);
    check.passes(also.apply("job 2 finished from the cache", 0));
    check.cannotTell(also.apply("no job 2 finished", 1));
  }

  @Test
  void aFallbackIsBelievedWithinTheShareThatMayFail() {
    Function<Double, Story> fallingBack =
        share ->
            new Story(Promises.failed(share, null), Story.LOG)
                .pool(NEVER, NEVER, NEVER)
                .accepted(0)
                .job(RETURNED, 0, 50)
                .completed(50)
                .accepted(1)
                .job(THREW, 1, NEVER, 50, "java.io.IOException")
                .completed(50);
    check.passes(fallingBack.apply(0.5));
    check.cannotTell(fallingBack.apply(0.0)).contains("If a fallback");
  }

  @Test
  void theLoserOfARaceMayBeCancelled() {
    check.passes(
        logging()
            .job(RETURNED, 910, 1100)
            .completed(1100)
            .accepted(100)
            .job(RETURNED, 100, 300)
            .job(THREW, 100, 301, 302, "java.lang.InterruptedException")
            .woken()
            .completed(301));
  }

  @Test
  void aFaultDoesNotExcuseWorkThatTheSecondSourceNeverSaw() {
    Sight withOnce = new Sight(Sight.Kind.LOG, true, false, true, 0, null);
    Function<Double, Story> undone =
        share ->
            new Story(Promises.failed(share, null), withOnce)
                .fault("status 500", 0, 100, true)
                .accepted(0)
                .completed(50);
    check.cannotTell(undone.apply(0.0));
    check.passes(undone.apply(1.0));
  }

  @Test
  void aTaskMayBeDoneAgainByASweepThatHasNoId() {
    check.passes(logging().job(THREW, 910, NEVER, 950, "java.io.IOException").completed(1250));
    Story batched =
        new Story(Expect.NOTHING, Story.LOG)
            .pool(NEVER, NEVER, NEVER)
            .accepted(0)
            .job(RETURNED, 0, 10)
            .completed(500);
    check.cannotTell(
        batched.accepted(1).job(THREW, 1, NEVER, 10, "java.io.IOException").completed(500));
  }

  @Test
  void aStageThatFollowsEveryJobDoesNotMakeGoodOneThatThrew() {
    Function<Integer, Story> twoStages =
        secondTakes ->
            new Story(Expect.NOTHING, Story.LOG)
                .pool(NEVER, NEVER, NEVER)
                .pool("notify-", Pool.Kind.THREAD_POOL, NEVER, NEVER, NEVER)
                .accepted(0)
                .on(0)
                .job(RETURNED, 0, 150)
                .on(1)
                .job(RETURNED, 150, 151)
                .origin(Job.Trigger.AT_ONCE, 0, Job.NONE)
                .completed(151)
                .accepted(200)
                .on(0)
                .job(THREW, 200, NEVER, 350, "java.io.IOException")
                .on(1)
                .job(RETURNED, 350, 350 + secondTakes)
                .origin(Job.Trigger.AT_ONCE, 2, Job.NONE)
                .completed(350 + secondTakes);
    check.cannotTell(twoStages.apply(1)).contains("though their jobs threw");
    check.passes(twoStages.apply(150));
  }

  @Test
  void workWithNoIdThatNeverRanContradictsTasksThatAllCompleted() {
    Function<State, Story> ending =
        state ->
            new Story(Promises.windows(null, null, "mail-"), Story.LOG)
                .sigterm(1000, 5000)
                .exit(1300, 143)
                .pool("mail-", Pool.Kind.THREAD_POOL, NEVER, NEVER, NEVER)
                .accepted(900)
                .job(Job.Fate.QUEUED, NEVER, NEVER)
                .untagged()
                .outcome(state, 1200);
    check.cannotTell(ending.apply(State.COMPLETED)).contains("1 job on pool \"mail-\" never ran");
    check.passes(ending.apply(State.FAILED));
  }
}
