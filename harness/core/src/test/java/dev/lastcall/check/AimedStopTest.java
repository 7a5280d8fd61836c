package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Hold;
import dev.lastcall.history.Job;
import dev.lastcall.history.Story;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Aim;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Step;
import dev.lastcall.verdict.Verdict;
import java.time.Duration;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class AimedStopTest {
  private static final Aim REPLY = new Aim(Step.reply("db"), false);
  private final Judged valid = new Judged("run-valid");

  private static Story stopped(Expect expect) {
    return new Story(expect, Story.LOG).sigterm(1000, 2000).accepted(0).completed(5).accepted(980);
  }

  private static Story stopped() {
    return stopped(Expect.NOTHING);
  }

  @Test
  void aHoldThatCaughtNoTaskIsInconclusive() {
    valid.passes(stopped().held(REPLY, 990, 1400).completed(1401).exit(1500, 0));
    valid
        .cannotTell(stopped().held(Hold.missed(REPLY)).completed(1401).exit(1500, 0))
        .contains("none came to the step reply:db");
    valid
        .cannotTell(
            stopped()
                .held(new Hold(REPLY, 1, "", 100_000, 900_000, false))
                .completed(1401)
                .exit(1500, 0))
        .contains("over before the stop began");
  }

  @Test
  void trafficThatNamesNoTaskCountsOnlyIfOneWasUnderWay() {
    Hold unnamed = new Hold(REPLY, Task.NONE, "", 990_000, 1_400_000, true);
    valid.passes(stopped().held(unnamed).completed(1401).exit(1500, 0));
    valid
        .cannotTell(
            new Story().sigterm(1000, 2000).accepted(0).completed(5).held(unnamed).exit(1500, 0))
        .contains("named none, and none was under way");
  }

  @Test
  void aFailureSaysWhereTheTaskStood() {
    new Judged("no-lost-tasks")
        .fails(stopped().held(new Aim(Step.reply("db").nth(2), false), 990, 1100).exit(1100, 0))
        .contains("after db had acted on call 2 of task t-1, and before the target heard");
  }

  @Test
  void theHoldsTimeIsNotTakenFromTheGrace() {
    Judged exit = new Judged("exit-in-grace");
    exit.passes(stopped().held(REPLY, 990, 1400).completed(1401).exit(3300, 0))
        .contains("besides a hold of 400 ms");
    exit.fails(stopped().held(REPLY, 990, 1400).completed(1401).exit(3500, 0));
  }

  @Test
  void theHoldsTimeIsNotTakenFromTheDrain() {
    Judged pool = new Judged("pool-terminated");
    Expect drain = Promises.windows(500, null, null);
    pool.passes(
        stopped(drain)
            .pool(1001, NEVER, 1800)
            .job(Job.Fate.RETURNED, 981, 1800)
            .held(REPLY, 990, 1400)
            .completed(1799)
            .exit(1900, 0));
    pool.fails(
        stopped(drain)
            .pool(1001, NEVER, 2400)
            .job(Job.Fate.RETURNED, 981, 2400)
            .held(REPLY, 990, 1400)
            .completed(2399)
            .exit(2500, 0));
  }

  @Test
  void aTaskMayTimeOutWhileItIsHeldButNotFailOnTheSignalOrOnceItIsLetGo() {
    Judged succeed = new Judged("tasks-succeed");
    succeed.passes(stopped().held(REPLY, 990, 1400).outcome(State.FAILED, 1290).exit(1500, 0));
    succeed.fails(
        stopped()
            .held(REPLY.with(Aim::limit, Duration.ofMillis(400)), 990, 1400)
            .outcome(State.FAILED, 1290)
            .exit(1500, 0));
    succeed.fails(stopped().held(REPLY, 990, 1400).outcome(State.FAILED, 1005).exit(1500, 0));
    succeed.fails(stopped().held(REPLY, 990, 1400).outcome(State.FAILED, 1402).exit(1500, 0));
  }

  @Test
  void onlyACalmRunNeedNotPressTheTarget() {
    Judged pool = new Judged("pool-terminated");
    Function<Boolean, Story> idlePool =
        calm ->
            stopped(Promises.windows(500, null, null))
                .pool(1001, NEVER, 1002)
                .job(Job.Fate.RETURNED, 981, 985)
                .completed(984)
                .held(new Aim(Step.reply("db"), calm), 990, 1400)
                .exit(1500, 0);
    pool.tooEasy(idlePool.apply(false));
    pool.ends(Verdict.SKIPPED, idlePool.apply(true));
  }
}
