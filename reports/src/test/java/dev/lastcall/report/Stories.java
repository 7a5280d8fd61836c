package dev.lastcall.report;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.check.Judge;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Build;
import dev.lastcall.history.Call;
import dev.lastcall.history.Commit;
import dev.lastcall.history.Fleet;
import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Provenance;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.StackSample;
import dev.lastcall.history.Story;
import dev.lastcall.history.Task;
import dev.lastcall.history.Vitals;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Stop;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** Histories that the report tests share. */
final class Stories {
  static final String HOSTILE =
      "</script><img src=x onerror=\"document.title='hit'\">]]>&amp;{{x}}``` [a](b) @all"
          + " \u001b[2J\0\r"
          + "\ud800\n"
          + "PASS x";

  private Stories() {}

  static Expect windows(int capacity, long drain, long interrupt) {
    return Expect.NOTHING
        .with(Expect::capacity, capacity)
        .with(Expect::drain, Duration.ofMillis(drain))
        .with(Expect::interrupt, Duration.ofMillis(interrupt));
  }

  /** One task completes, one is interrupted and handed back, and one is rejected. */
  static Story clean() {
    return new Story(windows(1, 1000, 500))
        .sigterm(2000, 10_000)
        .pool(2010, 3010, 3030)
        .exit(3100, 143)
        .endsAt(3300)
        .fault("latency 40 ms", 500, 1500, true)
        .accepted(100)
        .job(Job.Fate.RETURNED, 101, 200)
        .completed(200)
        .accepted(1000)
        .job(Job.Fate.RETURNED, 1001, 3011, 3020, null)
        .outcome(State.HANDED_BACK, 3020)
        .rejected(1500);
  }

  /** As {@link #clean}, and t-3 and t-4 are dropped from the queue. */
  static Story lossy() {
    return clean()
        .accepted(1600)
        .job(Job.Fate.DRAINED, NEVER, 3010)
        .accepted(1700)
        .job(Job.Fate.DRAINED, NEVER, 3010);
  }

  /**
   * A rollout of pods. Replica 1 hands t-1 to replica 3. Replica 2 is killed at 9 s, with t-2 stuck
   * and t-3 queued behind it.
   */
  static Story rollout() {
    Story story =
        Fleet.of(new Story(windows(2, 1000, 500), Story.LOG)).pods(300, 400).rolledOut("app-2.jar");
    story.pool(2410, 2450, 2500).accepted(100).job(Job.Fate.RETURNED, 101, 200).completed(200);
    story
        .accepted(2100)
        .job(Job.Fate.RETURNED, 2101, 2451, 2460, null)
        .outcome(State.HANDED_BACK, 2460);
    story.replica(3).sighting(Sighting.Kind.NAMED, 2700, "").completed(3000);
    story.replica(2).pool(4410, NEVER, NEVER).killed(9000);
    story
        .accepted(3800)
        .job(Job.Fate.RUNNING, 3801, NEVER)
        .stack(8900, "shop.Orders.charge(Orders.java:7)");
    story.accepted(3900).job(Job.Fate.QUEUED, NEVER, NEVER).rejected(3950);
    story.replica(3).accepted(5000).completed(5200);
    return story.replica(4).probeGap("it is not a JVM").accepted(5100).completed(5300);
  }

  /** Every kind of record, with {@link #HOSTILE} wherever text can be. */
  static History hostile() {
    var expect =
        Expect.NOTHING
            .with(Expect::capacity, 3)
            .with(Expect::rejections, new Expect.Rejections(0.5, Duration.ofMillis(250)))
            .with(Expect::drain, Duration.ofSeconds(1))
            .with(Expect::interrupt, Duration.ofMillis(500))
            .with(Expect::intake, Duration.ofMillis(200))
            .with(Expect::recovery, Duration.ofSeconds(2))
            .with(Expect::context, HOSTILE)
            .with(Expect::pool, HOSTILE)
            .with(Expect::errors, new Expect.Errors(0.01, Set.of()))
            .with(Expect::duplicates, true);
    var replay = new Plan.Replayed(HOSTILE, 1_000_000, List.of(4.0, 10.0), 2, 5);
    History story =
        new Story(
                new Plan.Load(
                    HOSTILE, Carrier.HTTP, expect, Story.FILE, 1_000_000, List.of(replay)))
            .stop(
                new Plan.Ending(
                    Duration.ofSeconds(2),
                    "TERM",
                    Duration.ofSeconds(3),
                    Stop.Restart.ALWAYS,
                    Duration.ofMillis(400),
                    List.of(HOSTILE)),
                2000,
                2500)
            .pool(
                new Pool(
                    HOSTILE,
                    Pool.Kind.THREAD_POOL,
                    1,
                    2,
                    Pool.UNBOUNDED,
                    HOSTILE,
                    2_510_000,
                    3_510_000,
                    NEVER))
            .schedule(900, HOSTILE, false)
            .fault(HOSTILE, 100, 900, true)
            .fault("down", NEVER, NEVER, false)
            .stall(10, 20)
            .accepted(100)
            .job(Job.Fate.THREW, 101, NEVER, 200, HOSTILE)
            .call(Call.MISSING)
            .accepted(300)
            .job(Job.Fate.RUNNING, 301, 3510, NEVER, null)
            .stack(4900, "java.lang.Thread.sleep(Native Method)", HOSTILE)
            .accepted(400)
            .completed(500)
            .stray(600)
            .task(700, 800, Answer.UNSENT, 0, Task.Trouble.REFUSED)
            .accepted(750)
            .received(HOSTILE)
            .logged(760, HOSTILE, 1)
            .sighting(Sighting.Kind.UNLISTED_STATE, 770, HOSTILE)
            .job(Job.Fate.RETURNED, 751, 752, 753, null)
            .woken()
            .origin(Job.Trigger.DELAYED, 0, 1)
            .freeze(20, 300)
            .vitals(
                2501,
                NEVER,
                new Vitals.Dumped(
                    Vitals.Kind.HOOK,
                    new StackSample(Job.NONE, 4_900_000, HOSTILE, List.of(HOSTILE))))
            .killed(5000)
            .restart(5100, 5150)
            .endsAt(5200)
            .history();
    List<Task> tasks =
        story.tasks().stream()
            .map(
                t ->
                    new Task(
                        t.id() + HOSTILE,
                        t.workload(),
                        t.life(),
                        t.due(),
                        t.dispatched(),
                        t.sent(),
                        t.written(),
                        t.answered(),
                        t.answer(),
                        t.status(),
                        t.trouble(),
                        7))
            .toList();
    story.firstLife().probe().received().set(1, 3);
    Plan plan = story.plan();
    return new History(
        plan.with(Plan::name, HOSTILE),
        new Provenance(
            HOSTILE,
            HOSTILE,
            HOSTILE,
            HOSTILE,
            HOSTILE,
            HOSTILE,
            Long.MIN_VALUE,
            HOSTILE,
            hostileBuild()),
        story.tolerances(),
        story.lives(),
        tasks,
        story.outcomes(),
        story.wordings(),
        story.sightings(),
        story.polls(),
        story.stalls(),
        story.freezes(),
        story.marks(),
        story.faults(),
        story.calls(),
        story.consumptions(),
        story.hold(),
        null);
  }

  private static Build hostileBuild() {
    var commit = new Commit(HOSTILE, HOSTILE, true);
    return new Build(List.of(HOSTILE), commit, commit, commit);
  }

  /** Tasks at 10,000 a second, each with a job. Every {@code lostEvery}th is lost. */
  static History flood(int tasks, int lostEvery) {
    long stop = tasks / 10;
    Story story =
        new Story()
            .sigterm(stop, 10_000)
            .pool(stop + 1, stop + 50, stop + 60)
            .exit(stop + 100, 143)
            .endsAt(stop + 300);
    for (int i = 0; i < tasks; i++) {
      long at = i / 10;
      if (i % lostEvery == 0) {
        story.accepted(at).job(Job.Fate.DRAINED, NEVER, stop + 50);
      } else {
        story.accepted(at).job(Job.Fate.RETURNED, at + 1, at + 2 + i % 7).completed(at + 9);
      }
    }
    return story.history();
  }

  static Path report(Path folder, History history) {
    Reports.write(folder, history, Judge.judge(history));
    return folder;
  }
}
