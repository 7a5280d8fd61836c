package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.lastcall.engine.probe.subjects.Frameworks;
import dev.lastcall.engine.probe.subjects.SpringTasks;
import dev.lastcall.history.Job;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Schedule;
import dev.lastcall.history.Task;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Older is Jetty 11, Tomcat 9, Netty 4.1 and Spring 6; newer is 12, 11, 4.2 and 7. */
@ParameterizedClass(name = "older: {0}")
@ValueSource(booleans = {true, false})
class FrameworksIT {
  private static Watched seen;

  @Parameter boolean older;

  @BeforeParameterizedClassInvocation
  static void run(boolean older, @TempDir Path tools) throws Exception {
    seen =
        Jvm.runGeneration(older, tools, Frameworks.class.getName(), "" + older, tools.toString());
  }

  @Test
  void takesEveryHook() {
    assertThat(seen.evidence().gap()).isNull();
  }

  @Test
  void readsIdsInJettyHandlers() {
    assertThat(seen.jobs("jetty-")).extracting(Job::task).containsExactly(1, -1, 2);
  }

  @Test
  void readsIdsInServletsUnderTomcatOrAnyContainer() {
    assertThat(seen.jobs("tomcat-")).extracting(Job::task).containsExactly(1, -1, 2, 3, -1);
  }

  @Test
  void readsIdsInNettyEvenWhenTheBodyComesLater() {
    assertThat(seen.jobs("netty-")).extracting(Job::task).containsExactly(1, -1, 2, 3);
  }

  @Test
  void followsSpringsPooledExecutor() {
    assertThat(seen.story("pooled-"))
        .containsExactly("10 RETURNED", "11 THREW void", "12 THREW promised", "13 THREW submitted");
    assertThat(seen.pool("pooled-").queueCapacity()).isEqualTo(20);
    assertThat(seen.pool("pooled-").terminated()).isLessThan(NEVER);
  }

  @Test
  void followsSpringsThreadPerTaskExecutor() {
    Pool pool = seen.pool("simple-");
    assertThat(seen.story("simple-"))
        .containsExactly("14 RETURNED", "15 THREW simple", "16 REFUSED");
    assertThat(pool.kind()).isEqualTo(Pool.Kind.THREAD_PER_TASK);
    assertThat(List.of(pool.shutdown(), pool.terminated())).isSorted().doesNotContain(NEVER);
  }

  @Test
  void doesNotTakeAnExceptionThatSpringLogsForTheEndOfASchedule() {
    assertThat(seen.evidence().schedules()).extracting(Schedule::died).containsOnly(NEVER);
    assertThat(seen.evidence().jobs())
        .filteredOn(job -> job.origin().trigger() == Job.Trigger.PERIODIC)
        .extracting(Watched::brief)
        .contains("- THREW Spring logs this and carries on");
  }

  @Test
  void namesEachScheduleByItsMethodAndCountsCronAsOne() {
    String jobs = SpringTasks.Jobs.class.getName();
    assertThat(seen.evidence().schedules())
        .allMatch(schedule -> schedule.runs() > 0)
        .extracting(Schedule::name)
        .containsExactlyInAnyOrder(jobs + ".tick", jobs + ".hourly", jobs + ".everySecond");
    int scheduler = seen.evidence().schedules().get(0).pool();
    assertThat(seen.evidence().jobs())
        .filteredOn(job -> job.pool() == scheduler)
        .extracting(job -> job.origin().trigger())
        .containsOnly(Job.Trigger.PERIODIC);
  }

  @Test
  void tellsAsyncMethodsApart() {
    List<Integer> codes = seen.jobs("pooled-").stream().map(job -> job.origin().code()).toList();
    assertThat(codes.get(1)).isEqualTo(codes.get(0)).isNotEqualTo(codes.get(2));
  }

  @Test
  void tagsOnlyTheApplicationsPools() {
    assertThat(seen.evidence().jobs())
        .filteredOn(job -> job.task() != Task.NONE)
        .extracting(job -> seen.poolOf(job).name())
        .isSubsetOf("jetty-", "tomcat-", "netty-", "pooled-", "simple-", "borrower-");
  }

  @Test
  void recordsAConnectionPoolsPlumbingUntagged() {
    assumeFalse(older);
    assertThat(seen.story("borrower-")).containsExactly("20 RETURNED");
    for (String pool : List.of("hikari:connection-adder", "hikari:housekeeper")) {
      assertThat(seen.jobs(pool)).extracting(Job::task).containsOnly(Task.NONE);
    }
  }
}
