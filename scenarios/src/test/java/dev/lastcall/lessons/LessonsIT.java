package dev.lastcall.lessons;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.lastcall.engine.run.RunResult;
import dev.lastcall.history.Job;
import dev.lastcall.history.Task;
import dev.lastcall.junit.Lastcall;
import dev.lastcall.scenario.Artifact;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Runs each lesson both ways. {@code -Dlessons=REGEX} keeps those whose name has a match. */
class LessonsIT {
  @RegisterExtension static final Lastcall LASTCALL = Lastcall.create();

  private static final String SERVICE = "target-service";

  /** Each lesson, and a pattern for the cause that its failure must state. */
  private static final Map<String, String> CAUSES =
      Lesson.causes(
          """
          01-unbounded-queue | tasks were running or waiting.*"thumbnail-" has an unbounded queue
          02-cached-thread-pool | "thumbnail-" has no limit on its threads
          03-thread-per-task | has no limit on its threads|starts a thread for every task
          04-shared-pool | "previews".*"thumbnail-" is shared with workload "thumbnails"
          05-discard-policy | were discarded by DiscardPolicy
          06-discard-oldest-policy | were pushed out of pool "thumbnail-" by DiscardOldestPolicy
          07-caller-runs | hung .* while CallerRunsPolicy .* ran them on request threads
          08-caller-runs-after-shutdown | were dropped by CallerRunsPolicy .* after shutdown\\(\\)
          09-rejection-as-500 | were answered 500 .* RejectedExecutionException
          10-rejected-still-runs | rejected or unsent tasks were completed
          11-no-recovery | after the flood or fault were still not accepted
          12-fire-and-forget | threw .*storage answered 500 and recorded nothing
          13-periodic-task-dies | UnguardedSweep on pool "sweep-" threw .*The sweep failed
          14-subtask-deadlock | were waiting for subtasks queued behind them on their own pool
          15-common-pool | tasks ran on the common pool
          16-too-few-connections | threw .*Connection is not available
          17-context-lost | had no such header: it was lost
          18-context-leaked | had another request's value, leaked between tasks
          19-no-hook | were still queued .* the pool was never shut down
          20-shutdown-without-waiting | were still queued .* did not wait for the pool to terminate
          21-shutdown-now-at-once | tasks were interrupted before the drain window
          22-never-escalate | SIGKILL was needed.*shutdownNow\\(\\) was never called
          23-ignore-never-started | were returned by shutdownNow\\(\\) .* never recorded
          24-intake-left-open | tasks were still accepted.*still reported ready
          25-database-closed-early | during shutdown, threw .*HikariDataSource .* has been closed
          26-shell-keeps-signal | showed no sign of SIGTERM.*a shell as PID 1
          27-swallow-interrupt | still running .* after the interrupt.*SwallowInterrupt.putUntilDone
          28-jdbc-without-timeout | still running .* after the interrupt.*org.postgresql
          29-repeated-side-effect | completed more than once.*were repeated after the restart
          30-database-down-at-signal | never recorded, during the fault "down" on db
          31-sigkill | at SIGKILL, and were held only in memory
          """);

  @TestFactory
  @Tag("examples")
  Stream<DynamicTest> referenceServicePasses() throws IOException {
    return Lesson.chosen(SERVICE).map(lesson -> dynamicTest(lesson.name(), () -> passes(lesson)));
  }

  @TestFactory
  Stream<DynamicTest> oneDefectOfEachCheckFailsInEveryBuild() throws IOException {
    return defects(true);
  }

  @TestFactory
  @Tag("examples")
  Stream<DynamicTest> defectFailsForTheStatedCause() throws IOException {
    return defects(false);
  }

  private static Stream<DynamicTest> defects(boolean firstOfTheirCheck) throws IOException {
    Map<String, String> firsts = new HashMap<>();
    Lesson.of(SERVICE).forEach(lesson -> firsts.putIfAbsent(lesson.check(), lesson.name()));
    return Lesson.chosen(SERVICE)
        .filter(lesson -> lesson.defect() != null)
        .filter(lesson -> firsts.containsValue(lesson.name()) == firstOfTheirCheck)
        .map(lesson -> dynamicTest(lesson.name(), () -> fails(lesson)));
  }

  @Test
  void everyDefectHasACauseAndEveryLessonIsDocumented() throws IOException {
    Lesson.assertExplained(SERVICE, CAUSES);
  }

  private static void passes(Lesson lesson) {
    assumeItCanRun(lesson);
    LASTCALL.verify(lesson.scenario());
  }

  private static void fails(Lesson lesson) {
    assumeItCanRun(lesson);
    RunResult run = LASTCALL.run(lesson.withDefect());

    lesson.assertFails(run, CAUSES.get(lesson.name()));
    if (lesson.defect().equals("ignore-never-started")) {
      assertThat(run.judgement().lost()).containsExactlyInAnyOrderElementsOf(neverStarted(run));
    }
  }

  private static List<Integer> neverStarted(RunResult run) {
    return run.history().firstLife().probe().jobs().stream()
        .filter(job -> job.fate() == Job.Fate.DRAINED && job.task() != Task.NONE)
        .map(Job::task)
        .toList();
  }

  private static void assumeItCanRun(Lesson lesson) {
    if (lesson.scenario().target().artifact() instanceof Artifact.Dockerfile
        && !LASTCALL.runtime().equals("container")) {
      String why = "Skipped lesson " + lesson.name() + ": it needs containers";
      System.out.println(why);
      abort(why);
    }
  }
}
