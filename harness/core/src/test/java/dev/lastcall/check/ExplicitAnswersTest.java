package dev.lastcall.check;

import static dev.lastcall.history.Answer.ERRORED;
import static dev.lastcall.history.Answer.UNKNOWN;
import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Task.Trouble.CUT;
import static dev.lastcall.history.Task.Trouble.HUNG;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Story;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Expect;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class ExplicitAnswersTest {
  private final Judged check = new Judged("explicit-answers");

  private static Story stopped() {
    return new Story().sigterm(1000, 5000).exit(3000, 143);
  }

  @Test
  void aRejectionThatSurfacesAs500Fails() {
    check
        .fails(
            new Story()
                .pool(NEVER, NEVER, NEVER)
                .task(0, 1, ERRORED, 500, null)
                .job(Job.Fate.REFUSED, NEVER, 0))
        .contains("1 was answered 500 when pool \"worker-\" refused them");
  }

  @Test
  void a400AtShutdownFailsAndNamesItsUsualCause() {
    check.fails(stopped().task(1010, 1020, ERRORED, 400, null)).contains("Tomcat", "expect.errors");
  }

  @Test
  void errorsUpToTheAllowedShareAreBorne() {
    check.passes(
        new Story(Promises.lenient(0.5, false)).accepted(0).task(0, 1, ERRORED, 500, null));
    check.fails(
        new Story(Promises.lenient(0.49, false)).accepted(0).task(0, 1, ERRORED, 500, null));
  }

  @Test
  void aHungTaskFailsUnlessTheHarnessWasTheOneAsleep() {
    check.fails(new Story().task(0, 2000, UNKNOWN, 0, HUNG)).contains("hung");
    check
        .cannotTell(new Story().stall(10, 1990).task(0, 2000, UNKNOWN, 0, HUNG))
        .contains("cannot tell whose doing");
  }

  @Test
  void aCutAfterTheTargetTookTheTaskFails() {
    check.fails(stopped().task(1100, 1101, UNKNOWN, 0, CUT).completed(1200)).contains("cut off");
    check.fails(stopped().task(100, 3000, UNKNOWN, 0, Task.Trouble.RESET)).contains("cut off");
  }

  @Test
  void onlyTheListedStatusesAreAllowed() {
    Function<Integer, Story> answered =
        status ->
            new Story(Promises.answers(0.5, Set.of(400), null))
                .accepted(0)
                .task(1, 2, ERRORED, status, null);
    check.passes(answered.apply(400));
    check.fails(answered.apply(500)).contains("none may");
    check.fails(answered.apply(400).task(3, 4, ERRORED, 400, null)).contains("1 may");
  }

  @Test
  void resetsCountWhoeverIsToBlame() {
    Function<Double, Story> closing =
        resets ->
            new Story(Promises.answers(0, Set.of(), resets))
                .sigterm(1000, 5000)
                .exit(3000, 0)
                .accepted(0)
                .task(1100, 1101, UNKNOWN, 0, Task.Trouble.RESET);
    check.passes(closing.apply(null)).contains("1 request was cut");
    check.fails(closing.apply(0.0)).contains("expect.resets allows none");
  }

  @Test
  void aPoolThatWasShutDownIsNotSaidToBeFull() {
    check
        .fails(
            stopped()
                .pool(1005, NEVER, 1006)
                .task(950, 1030, ERRORED, 500, null)
                .job(Job.Fate.REFUSED, NEVER, 1029))
        .contains("because it was shut down 5 ms after SIGTERM")
        .doesNotContain("no room");
  }

  @Test
  void aHungRequestShowsItsHandlerWithTheUsersFrameFirst() {
    check
        .fails(
            new Story()
                .task(0, 2000, UNKNOWN, 0, HUNG)
                .received("java.lang.Object.wait(Native Method)", "shop.Api.take(Api.java:9)"))
        .contains("was in shop.Api.take(Api.java:9), at");
  }

  @Test
  void errorsBehindAFrozenDependencyOrAStarvedMachineAreNotTheTargets() {
    check.cannotTell(new Story().freeze(100, 7100).task(500, 2500, ERRORED, 500, null));
    check.cannotTell(stopped().stall(100, 500).task(600, 3000, UNKNOWN, 0, CUT));
  }

  @Test
  void aCrashMayCutWhatItWasAnswering() {
    Plan.Ending kill = Story.ending(1000L, "KILL", 1000, null);
    check.passes(
        new Story()
            .stop(kill, 1000, 1000)
            .exit(1005, 137)
            .task(999, 1005, UNKNOWN, 0, CUT)
            .completed(1100));
  }

  @Test
  void aReplyWithNoLengthThatEndsEarlyWithTheTargetIsDoubted() {
    IntFunction<Story> endingAt =
        at ->
            new Story(Expect.NOTHING, Story.RESPONSE)
                .sigterm(1000, 5000)
                .exit(at + 5, 0)
                .task(0, 400, Answer.ACCEPTED, 200, Task.Trouble.UNFRAMED)
                .completed(400)
                .task(900, at, Answer.ACCEPTED, 200, Task.Trouble.UNFRAMED)
                .completed(at);
    check.cannotTell(endingAt.apply(1010)).contains("a reply with no length", "t-1");
    check.passes(endingAt.apply(1300));
  }

  @Test
  void repliesThatAreEmptyOnlyOnceTheStopBeganAreDoubted() {
    check.cannotTell(replies(100, 100).replied(900, 1300, 0)).contains("empty", "t-2");
    check.passes(replies(100, 0).replied(900, 1300, 0));
  }

  @Test
  void aWellFormedReplyThatIsEarlyAndOfAnUnusualSizeIsDoubted() {
    check
        .cannotTell(replies(100, 104).replied(900, 1005, 30))
        .contains("early and of an unusual size", "had 30");
    check.cannotTell(replies(100, 104).replied(900, 1005, 160)).contains("had 160");
    check.passes(replies(100, 104).replied(900, 1300, 30));
    check.passes(replies(100, 104).replied(900, 1005, 98));
    check.passes(replies(100, 400).replied(900, 1005, 30));
    check.cannotTell(replies(100, 400).replied(900, 1005, 30).replied(950, 1006, 20));
  }

  @Test
  void aReplyWithoutTheCallThatEarlierOnesWaitedForIsDoubted() {
    Story story =
        replies(100, 100)
            .sighting(Sighting.Kind.CALL, 450, "POST /ship on api")
            .replied(900, 1300, 100);
    check.passes(story);
    check
        .cannotTell(story.sighting(Sighting.Kind.NO_CALL, 1400, "POST /ship on api"))
        .contains("left out POST /ship on api");
  }

  @Test
  void repliesOfManySizesThatAllEndWithTheSignalAreDoubted() {
    BiFunction<Integer, Integer, Story> ending =
        (largest, last) ->
            replies(100, largest)
                .replied(500, 1002, 100)
                .replied(550, 1003, 100)
                .replied(600, last, 100);
    check
        .cannotTell(ending.apply(400, 1004))
        .contains("last 3 replies that were open at the signal");
    check.passes(ending.apply(400, 1200));
    check.passes(ending.apply(104, 1004));
    check.passes(ending.apply(400, 1004).replied(110, 501, 100).replied(120, 502, 100));
  }

  private static Story replies(int firstSize, int secondSize) {
    return new Story(Expect.NOTHING, Story.RESPONSE)
        .sigterm(1000, 5000)
        .exit(1400, 0)
        .replied(0, 400, firstSize)
        .replied(100, 500, secondSize);
  }
}
