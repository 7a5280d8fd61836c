package dev.lastcall.check;

import static dev.lastcall.check.Rollouts.logging;
import static dev.lastcall.check.Rollouts.oneStopped;
import static dev.lastcall.check.Rollouts.rolledOut;
import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Call;
import dev.lastcall.history.Job;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Story;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.State;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class AcrossReplicasTest {
  private final Judged exit = new Judged("exit-in-grace");
  private final Judged admission = new Judged("bounded-admission");
  private final Judged rejections = new Judged("bounded-rejections");
  private final Judged succeed = new Judged("tasks-succeed");

  @Test
  void anyReplicaCanFailItsExit() {
    exit.passes(rolledOut()).contains("replica 1 (old): exited", "1 other replica passed too");
    exit.fails(rolledOut().replica(2).killed(9000)).startsWith("replica 2 (old): SIGKILL");
    exit.fails(rolledOut().replica(4).exit(9100, 1)).startsWith("replica 4 (new): ");
    exit.fails(logging(Expect.NOTHING).neverStopped().replica(2).exit(500, 1))
        .startsWith("replica 2: the target died");
  }

  @Test
  void aDeathThatCannotBeBlamedOnAReplicaIsStillNoPass() {
    exit.cannotTell(oneStopped(Expect.NOTHING).replica(2).exit(7000, 1).stall(5000, 6990))
        .contains("replica 2: the target died");
  }

  @Test
  void aLaterReplicaAloneFailsItsPoolOrItsIntake() {
    Judged pools = new Judged("pool-terminated");
    pools.passes(draining(4010, 4510));
    pools.fails(draining(NEVER, NEVER)).startsWith("replica 2 (old): ");

    Judged intake = new Judged("intake-closed");
    Story story = rolledOut(Promises.intake(100)).rejected(2010).replica(2).rejected(4010);
    intake.passes(story);
    intake.fails(story.accepted(4400).completed(4450)).startsWith("replica 2 (old): 1 task was");
  }

  private static Story draining(long shutdown, long terminated) {
    Story story = logging(Promises.windows(1000, 500, null)).rolledOut(null);
    story.pool(2010, NEVER, 2510).accepted(1800).job(Job.Fate.RETURNED, 1801, 2500).completed(2500);
    story.replica(2).pool(shutdown, NEVER, terminated).accepted(3800);
    return terminated == NEVER
        ? story.job(Job.Fate.RUNNING, 3801, NEVER)
        : story.job(Job.Fate.RETURNED, 3801, 4500).completed(4500);
  }

  /** A replica holds so many tasks for 800 ms and more, and turns the next away. */
  private static Story fill(Story story, int replica, int tasks, long at) {
    for (int i = 0; i < tasks; i++) {
      story.replica(replica).accepted(at + i).completed(at + 800 + 200L * i);
    }
    return story.rejected(at + 400);
  }

  @Test
  void capacityIsForEachReplica() {
    Expect three = Promises.capacity(3);
    admission.passes(fill(fill(logging(three).neverStopped(), 1, 3, 0), 2, 3, 0));
    admission
        .fails(fill(fill(logging(three).neverStopped(), 1, 3, 0), 2, 5, 0))
        .startsWith("replica 2: ");
    admission.tooEasy(fill(fill(logging(three).neverStopped(), 1, 2, 0), 2, 2, 0));
  }

  @Test
  void aNewVersionMustBeFilledItself() {
    Expect three = Promises.capacity(3);
    admission.passes(fill(Rollouts.working(logging(three).rolledOut(null), 4), 1, 3, 0));
    admission.tooEasy(fill(rolledOut(three), 1, 3, 0)).startsWith("replica 3 (new): ");
    admission.passes(fill(fill(rolledOut(three), 1, 3, 0), 4, 3, 6000));
    admission
        .tooEasy(fill(logging(three).rolledOut("app-2.jar"), 1, 3, 0))
        .contains("no replica of the new version");
  }

  /** Twenty tasks, ten for each replica, of which so many have a flaw. */
  private static Story flawed(Expect expect, int first, int second, Consumer<Story> flaw) {
    Story story = logging(expect).neverStopped();
    for (int i = 0; i < 20; i++) {
      story.replica(1 + i / 10);
      if (i % 10 < (i < 10 ? first : second)) {
        flaw.accept(story);
      } else {
        story.accepted(i).completed(500);
      }
    }
    return story;
  }

  private static void twoInAll(Judged check, Expect tenPercent, Consumer<Story> flaw) {
    check.passes(flawed(tenPercent, 2, 0, flaw));
    check.passes(flawed(tenPercent, 1, 1, flaw));
    check.fails(flawed(tenPercent, 2, 1, flaw));
    check.fails(flawed(tenPercent, 0, 3, flaw)).startsWith("replica 2: ");
  }

  @Test
  void aShareIsOfTheWholeRun() {
    twoInAll(succeed, Promises.failed(0.1, null), it -> it.accepted(50).outcome(State.FAILED, 60));
    twoInAll(
        new Judged("explicit-answers"),
        Promises.lenient(0.1, false),
        it -> it.task(50, 51, Answer.ERRORED, 500, null));
    twoInAll(rejections, Promises.rejections(null, 0.1, null), it -> it.rejected(50));
  }

  /** Replica 2 rejects a task at 3 s, with none of its own in hand. */
  private static Story rejecting(Expect expect, int takenOver) {
    Story story = oneStopped(expect);
    for (int i = 0; i < takenOver; i++) {
      story.replica(1).accepted(1900 + i).outcome(State.HANDED_BACK, 2500);
      story.replica(2).sighting(Sighting.Kind.NAMED, 2700, "").completed(3500);
    }
    return story.replica(2).rejected(3000);
  }

  @Test
  void aReplicaMayBeFullOfWhatItTookOver() {
    succeed.passes(rejecting(Expect.NOTHING, 3));
    succeed.fails(rejecting(Expect.NOTHING, 0)).contains("replica 2: ", "held no task at all");
    rejections.passes(rejecting(Promises.rejections(3, 0.5, null), 3));
    rejections.fails(rejecting(Promises.rejections(3, 0.5, null), 1));
  }

  @Test
  void aReplicaWhoseFewTasksMadeNoCallDoesNotSpoilTheContext() {
    Judged context = new Judged("context-propagated");
    Story story = logging(Promises.context("X-Trace")).neverStopped();
    story.accepted(0).call(0).completed(50).accepted(1).call(1).completed(50);
    context.passes(story.replica(2).rejected(10));
    context.fails(story.accepted(20).call(Call.MISSING).completed(50)).startsWith("replica 2: ");
  }
}
