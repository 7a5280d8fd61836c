package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.probe.subjects.Sweeps;
import dev.lastcall.history.Schedule;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@FieldSource("dev.lastcall.engine.probe.Jvm#ALL")
class SweepsIT {
  private static Watched seen;

  @Parameter Jvm jvm;

  @BeforeParameterizedClassInvocation
  static void run(Jvm jvm, @TempDir Path tools) throws Exception {
    seen = jvm.run(tools, Sweeps.class);
  }

  @Test
  void takesEveryHook() {
    assertThat(seen.evidence().gap()).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"direct-", "future-", "relayed-", "staged-", "timed-", "late-"})
  void seesASweepDieInSilence(String pool) {
    Schedule sweep = only(pool);
    assertThat(sweep.died()).isLessThan(NEVER);
    assertThat(sweep.error()).isEqualTo("java.lang.IllegalStateException: sweep");
    assertThat(sweep.noticed()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"logged-", "told-", "handled-"})
  void knowsThatACallbackGotTheException(String pool) {
    assertThat(only(pool).noticed()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"finished-", "retried-", "resting-", "closed-", "fanned-"})
  void seesNoDeathWhereTheExceptionDidNotEndIt(String pool) {
    assertThat(only(pool).died()).isEqualTo(NEVER);
  }

  @ParameterizedTest
  @ValueSource(strings = {"tagged-", "untagged-"})
  void leavesOutWhatMayBeATasksRetry(String pool) {
    assertThat(seen.story(pool)).anyMatch(job -> job.endsWith("THREW sweep"));
    assertThat(seen.schedules(pool)).isEmpty();
  }

  private static Schedule only(String pool) {
    List<Schedule> schedules = seen.schedules(pool);
    assertThat(schedules).hasSize(1);
    return schedules.get(0);
  }
}
