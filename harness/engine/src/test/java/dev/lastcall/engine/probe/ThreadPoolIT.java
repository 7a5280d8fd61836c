package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.probe.subjects.ThreadPools;
import dev.lastcall.history.Job;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Task;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

@ParameterizedClass
@FieldSource("dev.lastcall.engine.probe.Jvm#ALL")
class ThreadPoolIT {
  private static Watched seen;

  @Parameter Jvm jvm;

  @BeforeParameterizedClassInvocation
  static void run(Jvm jvm, @TempDir Path tools) throws Exception {
    seen = jvm.run(tools, ThreadPools.class);
  }

  @Test
  void takesEveryHookAndPrintsNothing() {
    assertThat(seen.evidence().gap()).isNull();
    assertThat(seen.output()).containsOnlyDigits();
    assertThat(seen.evidence().received().stream()).containsExactly(1, 2, 3, 4, 5, 6, 7);
  }

  @Test
  void leavesOutTheTrialTask() {
    assertThat(seen.story("trial-")).containsExactly("1 THREW same");
  }

  @Test
  void showsExceptionsThatFuturesSwallow() {
    assertThat(seen.story("failures-"))
        .containsExactly(
            "1 THREW executed",
            "2 THREW submitted",
            "3 RETURNED",
            "3 THREW invoked",
            "4 THREW async",
            "5 THREW queued",
            "6 RETURNED",
            "7 THREW stage");
  }

  @ParameterizedTest
  @CsvSource({
    "abort-, AbortPolicy, RETURNED, REFUSED, REFUSED",
    "discard-, DiscardPolicy, RETURNED, DISCARDED, DISCARDED",
    "oldest-, DiscardOldestPolicy, EVICTED, RETURNED, DROPPED_AFTER_SHUTDOWN",
    "deque-, DiscardOldestPolicy, EVICTED, RETURNED, DROPPED_AFTER_SHUTDOWN",
    "caller-, CallerRunsPolicy, RETURNED, CALLER_RAN, DROPPED_AFTER_SHUTDOWN",
    "wrapped-, ThreadPools$$Lambda, RETURNED, CALLER_RAN, DROPPED_AFTER_SHUTDOWN",
    "custom-, Shrug, RETURNED, HANDLED, HANDLED",
    "requeue-, ThreadPools$$Lambda, EVICTED, RETURNED, HANDLED"
  })
  void followsEachPolicy(String pool, String policy, String waiting, String extra, String late) {
    assertThat(seen.pool(pool).policy()).isEqualTo(policy);
    assertThat(seen.story(pool))
        .containsExactly("1 RETURNED", "2 " + waiting, "3 " + extra, "4 " + late);
  }

  @Test
  void followsAShutdownStepByStep() {
    Pool pool = seen.pool("stop-");
    Job running = seen.jobs("stop-").get(0);
    assertThat(seen.story("stop-"))
        .containsExactly("1 RETURNED interrupted", "2 DRAINED", "3 DRAINED");
    assertThat(
            List.of(
                running.submitted(),
                running.started(),
                pool.shutdown(),
                pool.shutdownNow(),
                running.interrupted(),
                running.ended(),
                pool.terminated()))
        .isSorted()
        .doesNotContain(NEVER);
  }

  @Test
  void countsAnInterruptThatCameJustBeforeTheJob() {
    assertThat(seen.story("early-")).containsExactly("1 RETURNED interrupted");
  }

  @Test
  void seesRemovalsButNoInterruptFromTheJobItself() {
    assertThat(seen.story("removals-"))
        .containsExactly(
            "1 RETURNED interrupted",
            "2 CANCELLED",
            "3 CANCELLED",
            "4 CANCELLED",
            "5 CANCELLED",
            "6 RETURNED");
  }

  @Test
  void describesPoolsAsTheyLastWere() {
    assertThat(seen.pool("removals-"))
        .extracting(Pool::kind, Pool::coreSize, Pool::maxSize, Pool::queueCapacity)
        .containsExactly(Pool.Kind.THREAD_POOL, 1, 7, 100);
    assertThat(seen.pool("early-").queueCapacity()).isEqualTo(Pool.UNBOUNDED);
  }

  @Test
  void carriesIdsAcrossPoolsAndNeverIntoLaterWork() {
    for (String pool : List.of("first-", "second-")) {
      assertThat(seen.jobs(pool)).extracting(Job::task).containsExactly(1, -1, 2, -1, -1, -1, -1);
    }
    assertThat(seen.jobs("server-")).extracting(Job::task).containsOnly(Task.NONE);
    assertThat(seen.evidence().pools()).extracting(Pool::kind).containsOnly(Pool.Kind.THREAD_POOL);
  }

  @Test
  void countsOneRunnableFromManyThreadsExactly() {
    long ran = Long.parseLong(seen.output());
    assertThat(
            seen.jobs("crowd-").stream()
                .collect(Collectors.groupingBy(Job::fate, Collectors.counting())))
        .isEqualTo(Map.of(Job.Fate.RETURNED, ran, Job.Fate.DISCARDED, 20_000 - ran));
  }

  @Test
  void neverShowsAPoolHoldingMoreThanItCan() {
    PriorityQueue<Long> ends = new PriorityQueue<>();
    for (Job job : seen.jobs("crowd-")) {
      if (job.fate().admitted()) {
        ends.add(job.ended());
        ends.removeIf(end -> end <= job.submitted());
        assertThat(ends).hasSizeLessThanOrEqualTo(3);
      }
    }
  }

  @Test
  void keepsEverythingUpToAHalt() {
    assertThat(seen.story("behind-")).containsExactly("1 RUNNING", "2 QUEUED");
    assertThat(seen.pool("behind-").closed()).isEqualTo(NEVER);
    assertThat(seen.pool("last-").terminated()).isLessThan(NEVER);
  }
}
