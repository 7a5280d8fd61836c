package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lastcall.engine.probe.subjects.Libraries;
import dev.lastcall.history.Job;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Schedule;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.FieldSource;

@Tag("examples")
@ParameterizedClass
@FieldSource("dev.lastcall.engine.probe.Jvm#ALL")
class LibrariesIT {
  private static Watched seen;

  @Parameter Jvm jvm;

  @BeforeParameterizedClassInvocation
  static void run(Jvm jvm, @TempDir Path tools) throws Exception {
    seen = jvm.run(tools, System.getProperty("java.class.path"), Libraries.class.getName());
  }

  @Test
  void takesEveryHook() {
    assertThat(seen.evidence().gap()).isNull();
  }

  @Test
  void seesAReactorSchedulerAsOnePoolThatDrains() {
    assertThat(seen.story("graceful-")).containsExactly("1 RETURNED", "2 RETURNED", "3 THREW mono");
    Pool pool = seen.pool("graceful-");
    assertThat(pool)
        .extracting(Pool::maxSize, Pool::queueCapacity, Pool::shutdownNow)
        .containsExactly(2, 10, NEVER);
    assertThat(List.of(pool.shutdown(), seen.job(1).ended(), pool.terminated()))
        .isSorted()
        .doesNotContain(NEVER);
    assertThat(seen.jobs("graceful-").stream().map(job -> job.origin().code()))
        .doesNotHaveDuplicates();
  }

  @Test
  void seesWhatAFullOrDisposedReactorSchedulerDrops() {
    assertThat(seen.story("disposed-"))
        .containsExactly("4 RETURNED interrupted", "5 DRAINED", "6 REFUSED");
    assertThat(seen.pool("disposed-").shutdownNow()).isLessThan(NEVER);
  }

  @Test
  void followsReactorsOperatorsAndBlamesNoTaskForItsTidying() {
    assertThat(seen.journey(10))
        .containsExactly("parallel- 10 RETURNED", "after-reactor- 10 RETURNED");
    assertThat(Set.copyOf(seen.journey(11)))
        .containsExactlyInAnyOrder("single- 11 RETURNED", "parallel- 11 RETURNED");
    assertThat(seen.journey(12)).isEmpty();
    assertThat(seen.journey(13)).containsExactly("single- 13 RETURNED", "elsewhere- 13 RETURNED");
  }

  @Test
  void keepsACoroutinesTaskWhoeverResumesIt() {
    assertThat(pools(20).stream().distinct()).containsExactly("Dispatchers.IO", "after-kotlin-");
    assertThat(seen.journey(22))
        .containsExactly("kotlin- 22 RETURNED", "kotlin- 22 RETURNED", "after-kotlin- 22 RETURNED");
    assertThat(seen.journey(23)).isEmpty();
  }

  @Test
  void seesWhatALaunchedCoroutineThrew() {
    assertThat(seen.journey(21)).containsExactly("Dispatchers.Default 21 THREW launched");
  }

  @Test
  void followsVertxsBlockingWorkInOrderOrNot() {
    assertThat(Stream.of(30, 31, 32, 33).flatMap(task -> seen.journey(task).stream()))
        .containsExactly(
            "vert.x-worker-thread- 30 RETURNED",
            "vert.x-worker-thread- 31 RETURNED",
            "after-vertx- 31 RETURNED",
            "vert.x-worker-thread- 32 THREW blocking",
            "vert.x-eventloop-thread- 33 RETURNED");
  }

  @Test
  void carriesATaskThroughVertxsDispatchAndTagsNoneOfItsPlumbing() {
    assertThat(seen.journey(34)).isEmpty();
    assertThat(seen.journey(35)).containsExactly("after-vertx- 35 RETURNED");
    assertThat(seen.job(35).origin().parent()).isEqualTo(Job.NONE);
  }

  @Test
  void seesAGroupOfNettysExecutorsAsOnePool() {
    Pool pool = seen.poolOf(seen.job(41));
    assertThat(pool).extracting(Pool::kind, Pool::maxSize).containsExactly(Pool.Kind.EVENT_LOOP, 2);
    assertThat(List.of(pool.shutdown(), pool.terminated())).isSorted().doesNotContain(NEVER);
    assertThat(seen.story(pool.name()))
        .containsExactly(
            "40 RETURNED",
            "42 THREW submitted",
            "43 RETURNED",
            "44 CANCELLED",
            "41 THREW executed",
            "45 REFUSED");
    assertThat(pools(40)).containsExactly(pool.name(), "after-group-");
    assertThat(seen.job(43).origin().trigger()).isEqualTo(Job.Trigger.DELAYED);
  }

  @Test
  void followsJbossThreads() {
    assertThat(seen.story("jboss-"))
        .containsExactly(
            "50 RETURNED",
            "51 THREW executed",
            "52 RETURNED interrupted",
            "53 DRAINED",
            "54 DRAINED",
            "55 REFUSED");
    Pool pool = seen.pool("jboss-");
    assertThat(pool).extracting(Pool::maxSize, Pool::queueCapacity).containsExactly(1, 2);
    assertThat(pool.shutdownNow()).isLessThan(NEVER);
  }

  @Test
  void seesAManagedExecutorAsAPoolThatEndsWithTheOneBehindIt() {
    assertThat(Stream.of(60, 61, 62, 63).map(seen::job).map(Watched::brief))
        .containsExactly("60 RETURNED", "61 THREW async", "62 THREW executed", "63 REFUSED");
    Pool pool = seen.poolOf(seen.job(60));
    assertThat(pool).extracting(Pool::maxSize, Pool::queueCapacity).containsExactly(1, 2);
    assertThat(List.of(pool.shutdown(), pool.terminated())).isSorted().doesNotContain(NEVER);
  }

  private static List<String> pools(int task) {
    return seen.jobsOf(task).stream().map(job -> seen.poolOf(job).name()).toList();
  }

  @Test
  void seesAGuavaServiceDie() {
    assertThat(seen.evidence().schedules())
        .anyMatch(
            schedule ->
                schedule.died() != NEVER
                    && "java.lang.ArithmeticException: sweep".equals(schedule.error()));
  }

  @Test
  void seesAnIntervalDieOnlyIfNobodyHearsItsError() {
    assertThat(seen.schedules("unheard-"))
        .extracting(Schedule::error)
        .containsExactly("java.lang.IllegalStateException: tick");
    assertThat(Stream.of("heard-", "retried-").flatMap(pool -> seen.schedules(pool).stream()))
        .extracting(Schedule::died)
        .containsExactly(NEVER, NEVER);
    assertThat(seen.schedules("of-task-")).isEmpty();
  }

  @Test
  void seesAPeriodicTaskDieOnNetty() {
    assertThat(Stream.of("unread-", "read-").flatMap(pool -> seen.schedules(pool).stream()))
        .extracting(Schedule::error, Schedule::runs, Schedule::noticed)
        .containsExactly(
            tuple("java.lang.IllegalStateException: unread", 1L, false),
            tuple("java.lang.IllegalStateException: read", 1L, true));
  }
}
