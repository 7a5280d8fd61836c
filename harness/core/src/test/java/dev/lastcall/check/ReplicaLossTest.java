package dev.lastcall.check;

import static dev.lastcall.check.Rollouts.oneStopped;
import static dev.lastcall.check.Rollouts.rolledOut;
import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Sighting.Kind.NAMED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.Fleet;
import dev.lastcall.history.Job;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Story;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.State;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReplicaLossTest {
  private final Judged loss = new Judged("no-lost-tasks");
  private final Judged repeats = new Judged("no-phantom-work");

  @Test
  void aSoundStopAndASoundRolloutPassEveryCheck() {
    for (Story story : List.of(oneStopped(Expect.NOTHING), rolledOut())) {
      assertThat(Judge.judge(story.history()).findings())
          .allSatisfy(
              it -> assertThat(it.verdict()).as(it.message()).isIn(Verdict.PASS, Verdict.SKIPPED));
      loss.passes(story);
    }
  }

  @Test
  void aLossNamesItsReplicaAndTakesItsCauseFromThatReplicasProbe() {
    Story story =
        rolledOut()
            .replica(2)
            .pool(4010, 4100, 4550)
            .accepted(3900)
            .job(Job.Fate.DRAINED, NEVER, 4100);
    loss.fails(story)
        .contains("1 of 5 accepted", "shutdownNow()", "100 ms after SIGTERM", "t-4")
        .contains("accepted by replica 2 (old)");
    assertThat(Judge.judge(story.history()).lost()).containsExactly(4);
    loss.fails(rolledOut().replica(4).accepted(6000)).contains("accepted by replica 4 (new)");
  }

  @Test
  void workThatIsHandedBackMustBeFinishedByAnother() {
    loss.passes(handedBack().replica(3).completed(3000));
    loss.fails(handedBack()).contains("no other replica finished", "accepted by replica 1 (old)");
    loss.fails(handedBack().replica(3).sighting(NAMED, 2700, ""))
        .contains("then named in the log of replica 3 (new)");
    new Judged("tasks-succeed")
        .fails(handedBack().replica(3).outcome(State.FAILED, 3000))
        .contains("accepted by replica 1 (old), and failed by replica 3 (new)", "either version");
  }

  @Test
  void aReplicaThatGoesOnRunningOwesWhatItLeftOnRecord() {
    Story story = Fleet.leftRunning(rolledOut(), 4).accepted(6000).outcome(State.HANDED_BACK, 6100);

    loss.fails(story).contains("went on running", "accepted by replica 4 (new)");
  }

  @Test
  void aHarmlessDelayDoesNotExcuseWhatFailsOnceTheRolloutHasBegun() {
    Judged succeed = new Judged("tasks-succeed");

    succeed
        .cannotTell(failsUnder("delay 300 ms"))
        .contains("replica 3 (new): 1 task failed once the stop had begun");
    succeed.passes(failsUnder("status 500 on 5% of calls")).contains("1 failed under a fault");
  }

  private static Story failsUnder(String fault) {
    Story story = rolledOut().fault(fault, 0, NEVER, true).accepted(100).completed(400);
    return story.replica(3).accepted(3000).outcome(State.FAILED, 3300);
  }

  @Test
  void aNewVersionThatLeavesOutACallIsDoubted() {
    Story story =
        rolledOut().accepted(100).completed(400).sighting(Sighting.Kind.CALL, 200, "POST /charge");
    story
        .replica(3)
        .accepted(3000)
        .completed(3300)
        .sighting(Sighting.Kind.NO_CALL, 9900, "POST /charge");

    loss.cannotTell(story).contains("replica 3 (new)", "left out POST /charge", "outcomes.once");
  }

  private static Story handedBack() {
    return rolledOut().accepted(1900).outcome(State.HANDED_BACK, 2500);
  }

  @Test
  void aRepeatNamesBothReplicasWhicheverFinishedFirst() {
    String both = "accepted by replica 1 (old), and done again by replica 3 (new)";
    repeats.passes(rolledOut());
    repeats
        .fails(rolledOut().accepted(1900).completed(2400).replica(3).completed(3000))
        .contains(both, "Claim a task in one atomic step");
    repeats
        .fails(rolledOut().accepted(1900).completed(2400).replica(3).completed(2200))
        .contains(both);
  }

  @Test
  void aSourceThatNamesNoReplicaIsNotTakenToNameOne() {
    repeats.fails(twiceInAFile(2500)).contains("done again by it or by another replica");
    repeats.fails(twiceInAFile(5000)).contains("done again after its exit");
    repeats
        .fails(twiceInAFile(5000).replica(3).sighting(NAMED, 4800, ""))
        .contains("done again by replica 3 (new), going by its log");
  }

  private static Story twiceInAFile(long again) {
    return Fleet.of(new Story()).rolledOut(null).accepted(1900).completed(2200).completed(again);
  }

  @Test
  void workInAnotherReplicaDoesNotMakeAStopHard() {
    Story story = Rollouts.logging(Expect.NOTHING).oneStopped().accepted(100).completed(200);
    story.replica(2).accepted(1800).completed(2500).accepted(7900).completed(9300);
    loss.tooEasy(story).contains("nothing was in flight");
    new Judged("exit-in-grace").tooEasy(story).contains("replica 1");
  }

  @Test
  void anEmptyRunNeverPasses() {
    for (Story story :
        List.of(
            Fleet.of(new Story()).neverStopped(),
            Fleet.of(new Story()).oneStopped(),
            Fleet.of(new Story()).rolledOut("app-2.jar"),
            Fleet.of(new Story()).pods(300, 400).rolledOut(null))) {
      var judgement = Judge.judge(story.history());
      assertThat(judgement.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
      assertThat(judgement.findings()).noneMatch(it -> it.message().contains("itself failed"));
    }
  }

  @Test
  void aRunThatWasCutShortNeitherPassesNorBlames() {
    var judgement = Judge.judge(rolledOut().accepted(1900).cutShort("Ctrl-C").history());
    assertThat(judgement.findings())
        .extracting(Finding::verdict)
        .containsOnly(Verdict.INCONCLUSIVE, Verdict.SKIPPED);
    assertThat(judgement.lost()).isEmpty();
  }
}
