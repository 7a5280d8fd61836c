package dev.lastcall.engine.probe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.probe.subjects.GrpcTasks;
import dev.lastcall.history.Job;
import dev.lastcall.history.Task;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("examples")
@ParameterizedClass(name = "older: {0}")
@ValueSource(booleans = {true, false})
class GrpcCallsIT {
  private static Watched seen;

  @Parameter boolean older;

  @BeforeParameterizedClassInvocation
  static void run(boolean older, @TempDir Path tools) throws Exception {
    seen = Jvm.runGeneration(older, tools, GrpcTasks.class.getName());
  }

  @Test
  void takesEveryHook() {
    assertThat(seen.evidence().gap()).isNull();
  }

  @Test
  void followsACallIntoAPoolWhicheverThreadRunsItsHandler() {
    assertThat(seen.jobs("after-")).extracting(Job::task).containsExactly(1, -1, 2, 4);
  }

  @Test
  void doesNotTakeTheServersOwnStepsForTheTasksWork() {
    assertThat(seen.jobs("handler-")).extracting(Job::task).containsOnly(Task.NONE);
    assertThat(seen.poolsWithTasks()).containsExactly("after-");
  }

  @Test
  void receivesOnlyTheCallsThatReachTheirHandler() {
    assertThat(seen.evidence().received().stream()).containsExactly(1, 2, 4, 5);
  }

  @Test
  void samplesASlowHandler() {
    assertThat(seen.requestStack(5)).contains("Blocked.slowly");
  }
}
