package dev.lastcall.check;

import static dev.lastcall.history.Job.Fate.QUEUED;
import static dev.lastcall.history.Job.Fate.RETURNED;
import static dev.lastcall.history.Job.Fate.RUNNING;
import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Story;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PoolTerminatedTest {
  private final Judged check = new Judged("pool-terminated");

  private static Story stopped(String prefix, long exit) {
    return new Story(Promises.windows(2000, 1000, prefix)).sigterm(1000, 9000).exit(exit, 143);
  }

  @Test
  void terminatingWithinBothWindowsPasses() {
    check.passes(stopped(null, 4000).pool(1000, 3000, 3900).accepted(0).job(RETURNED, 0, 3900));
  }

  @Test
  void terminatingLaterFails() {
    check
        .fails(stopped(null, 5000).pool(1000, NEVER, 4500).accepted(0).job(RETURNED, 0, 4500))
        .contains(
            "terminated only 3.5 s after shutdown(); the limit is 3 s",
            "shutdownNow() was never called");
  }

  @Test
  void neverShuttingDownFails() {
    check
        .fails(stopped(null, 1100).pool(NEVER, NEVER, NEVER).accepted(0).job(RUNNING, 0, NEVER))
        .contains("was never shut down", "1 running and 0 queued");
  }

  @Test
  void exitingWithoutWaitingFails() {
    check
        .fails(stopped(null, 1100).pool(1000, NEVER, NEVER).accepted(0).job(RUNNING, 0, NEVER))
        .contains("awaitTermination()");
  }

  @Test
  void aFrameworksOwnPoolIsNotJudged() {
    check.passes(
        stopped(null, 4000)
            .pool(1000, NEVER, 1500)
            .accepted(0)
            .job(RETURNED, 0, 1500)
            .pool(NEVER, NEVER, NEVER)
            .job(QUEUED, NEVER, NEVER)
            .untagged());
  }

  @Test
  void aPoolThatIdsDoNotReachMustBeNamed() {
    Function<String, Story> untagged =
        p -> stopped(p, 4000).pool(1000, NEVER, 1500).accepted(0).job(RETURNED, 0, 1500).untagged();
    check
        .cannotTell(untagged.apply(null))
        .contains("did not see the tasks", "it saw pool \"worker-\"", "expect.pool");
    check.cannotTell(untagged.apply("other-")).contains("\"other-\"");
    check.passes(untagged.apply("worker-"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"it did not start", "it dropped 7 events"})
  void aProbeWithAGapProvesNothing(String gap) {
    check
        .cannotTell(
            stopped(null, 4000)
                .probeGap(gap)
                .pool(1000, NEVER, 1500)
                .accepted(0)
                .job(RETURNED, 0, 1500))
        .contains(gap);
  }

  @Test
  void anIdlePoolProvesNothing() {
    check.tooEasy(
        stopped(null, 1100).pool(1000, NEVER, 1001).accepted(0).job(RETURNED, 0, 5).completed(5));
  }
}
