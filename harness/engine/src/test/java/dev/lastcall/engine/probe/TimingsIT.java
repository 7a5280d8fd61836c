package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lastcall.engine.probe.subjects.Timings;
import dev.lastcall.history.Job;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Schedule;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.FieldSource;

@ParameterizedClass
@FieldSource("dev.lastcall.engine.probe.Jvm#ALL")
class TimingsIT {
  private static Watched seen;

  @Parameter Jvm jvm;

  @BeforeParameterizedClassInvocation
  static void run(Jvm jvm, @TempDir Path tools) throws Exception {
    seen = jvm.run(tools, Timings.class);
  }

  @Test
  void takesEveryHookAndPrintsNothing() {
    assertThat(seen.evidence().gap()).isNull();
    assertThat(seen.output()).isEmpty();
  }

  @Test
  void numbersEachClassOfWorkThroughWrappers() {
    List<Integer> codes = seen.jobs("codes-").stream().map(job -> job.origin().code()).toList();
    assertThat(codes.subList(0, 3)).containsOnly(codes.get(0));
    assertThat(codes.subList(2, 6)).doesNotHaveDuplicates().doesNotContain(Job.NONE);
  }

  @Test
  void knowsAJobsParentAndWhetherItWasDelayed() {
    int parent = seen.evidence().jobs().indexOf(seen.jobsOf(10).get(0));
    assertThat(seen.jobsOf(10))
        .extracting(job -> job.origin().trigger(), job -> job.origin().parent())
        .containsExactly(
            tuple(Job.Trigger.AT_ONCE, Job.NONE),
            tuple(Job.Trigger.AT_ONCE, parent),
            tuple(Job.Trigger.DELAYED, parent));
  }

  @Test
  void carriesTheParentAndTheDelayThroughARelay() {
    List<Job> jobs = seen.jobsOf(11);
    assertThat(jobs).hasSize(2);
    assertThat(seen.at(jobs.get(1).origin().parent())).isEqualTo(jobs.get(0));
    assertThat(jobs.get(1).origin().trigger()).isEqualTo(Job.Trigger.DELAYED);
  }

  @Test
  void seesAWaitThatAnotherThreadsInterruptEnded() {
    assertThat(Stream.of(20, 21, 22, 23).map(seen::job))
        .extracting(job -> job.interrupted() != NEVER, Job::woken)
        .containsExactly(
            tuple(true, true), tuple(true, true), tuple(true, false), tuple(false, false));
  }

  @Test
  void seesEachPeriodicRunAsAJobOfNoTask() {
    assertThat(seen.story("beat-")).containsExactly("- RETURNED interrupted");
    assertThat(seen.jobs("beat-").get(0).origin().trigger()).isEqualTo(Job.Trigger.PERIODIC);
    assertThat(seen.jobs("beat-").get(0).woken()).isTrue();
  }

  @Test
  void knowsWhetherTheApplicationTookTheFatalException() {
    assertThat(Stream.of("noticed-", "unnoticed-").flatMap(pool -> seen.schedules(pool).stream()))
        .extracting(schedule -> schedule.died() != NEVER, Schedule::noticed)
        .containsExactly(tuple(true, true), tuple(true, false));
  }

  @Test
  void followsATimersTasksUntilItIsCancelled() {
    Pool timer = seen.pool("cancelled");
    assertThat(timer.kind()).isEqualTo(Pool.Kind.TIMER);
    assertThat(List.of(timer.shutdownNow(), timer.terminated())).isSorted().doesNotContain(NEVER);
    assertThat(seen.story("cancelled"))
        .containsExactly("40 RETURNED", "41 RETURNED", "42 CANCELLED", "43 DRAINED", "44 REFUSED");
    assertThat(seen.story("after-timer-")).containsExactly("40 RETURNED");
    assertThat(seen.jobs("cancelled").subList(0, 2))
        .extracting(job -> job.origin().trigger())
        .containsExactly(Job.Trigger.AT_ONCE, Job.Trigger.DELAYED);
  }

  @Test
  void anExceptionKillsEveryLiveScheduleOfItsTimer() {
    String sweep = "java.lang.IllegalStateException: sweep";
    assertThat(seen.schedules("killed"))
        .extracting(Schedule::runs, Schedule::error)
        .containsExactly(tuple(1L, sweep), tuple(0L, null), tuple(1L, sweep));
    assertThat(seen.story("killed")).containsExactly("- RETURNED", "50 CANCELLED", "- THREW sweep");
  }

  @Test
  void leavesOutTheTimerOfTheJdksServer() {
    assertThat(seen.evidence().pools())
        .filteredOn(pool -> pool.kind() == Pool.Kind.TIMER)
        .extracting(Pool::name)
        .containsExactly("cancelled", "killed");
  }
}
