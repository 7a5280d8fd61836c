package dev.lastcall.check;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Story;
import dev.lastcall.history.Task;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class IntakeTest {
  private final Judged closed = new Judged("intake-closed");
  private final Judged serves = new Judged("serves-while-terminating");

  private static Story stopped() {
    return new Story(Promises.intake(200)).sigterm(1000, 9000).exit(3000, 143).accepted(1100);
  }

  private static Story pod(long signal) {
    Plan.Ending stop = Story.ending(1000L, "TERM", 9000, 2000L);
    return new Story().stop(stop, 1000, signal).exit(5000, 143).accepted(500);
  }

  @Test
  void refusingAfterTheLimitPasses() {
    closed.passes(stopped().rejected(1300).mark(Mark.Kind.READY, 1100));
  }

  @Test
  void acceptingOrReportingReadyAfterTheLimitFails() {
    closed
        .fails(stopped().accepted(1300))
        .contains("still accepted, the last 300 ms after SIGTERM");
    closed
        .fails(stopped().rejected(1300).mark(Mark.Kind.READY, 1400))
        .contains("still reported ready");
  }

  @Test
  void theLimitCountsFromTheSignalsDelivery() {
    closed.passes(stopped().delivered(1150).accepted(1300).rejected(1400));
  }

  @Test
  void anIntakeThatNobodyTriedIsNoPass() {
    closed.cannotTell(stopped()).contains("no task was offered");
  }

  @Test
  void aPodWhoseTrafficEndsBeforeTheSignalIsToldSo() {
    Plan.Ending stop = Story.ending(1000L, "TERM", 9000, 500L);
    closed
        .cannotTell(
            new Story(Promises.intake(200)).stop(stop, 1000, 3000).exit(5000, 143).accepted(500))
        .contains("Lengthen stop.traffic");
  }

  @Test
  void aPodMustServeUntilItsEndpointIsGone() {
    serves.passes(pod(3500).accepted(1500).accepted(2900));
    serves.fails(pod(1000).rejected(1500)).contains("1 of 1 tasks were refused", "preStop");
    serves.fails(pod(1000).task(1500, 1501, Answer.UNKNOWN, 0, Task.Trouble.CUT));
    serves.cannotTell(pod(1000));
  }

  @Test
  void aTargetThatIsStillFullHasNotShownThatItClosed() {
    Supplier<Story> full =
        () ->
            new Story(Promises.intake(200))
                .sigterm(1000, 9000)
                .exit(3000, 143)
                .accepted(0)
                .rejected(500)
                .rejected(1500);
    closed.tooEasy(full.get()).contains("was full");
    closed.passes(full.get().mark(Mark.Kind.NOT_READY, 1020));
  }
}
