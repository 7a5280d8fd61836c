package dev.lastcall.check;

import static dev.lastcall.history.Answer.UNKNOWN;
import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Task.Trouble.CUT;
import static dev.lastcall.history.Task.Trouble.RESET;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Story;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Expect;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Which cut requests count against a synchronous target that has no probe. */
class CutRequestsTest {
  private final Judged answers = new Judged("explicit-answers");
  private final Judged exit = new Judged("exit-in-grace");

  private static Story stopped(long exit) {
    return new Story(Expect.NOTHING, Story.RESPONSE)
        .sigterm(1000, 5000)
        .delivered(1001)
        .exit(exit, 0)
        .probeGap("it is not a JVM");
  }

  @Test
  void aQuickServiceThatDiesWithARequestItHadReadFails() {
    answers
        .fails(stopped(1002).served(990, 995).task(997, 1002, UNKNOWN, 0, CUT))
        .contains("cut off after the target had taken");
  }

  @Test
  void aRequestThatMeetsAClosingListenerOrConnectionIsNotTheTargetsFault() {
    answers.passes(stopped(1020).served(990, 1005).task(997, 1002, UNKNOWN, 0, RESET));
    answers.passes(stopped(1020).served(990, 1005).task(997, 1002, UNKNOWN, 0, CUT));
    answers.passes(
        stopped(3000)
            .forwarded()
            .served(990, 2990)
            .task(1100, 1101, UNKNOWN, 0, CUT)
            .task(1200, 3000, UNKNOWN, 0, CUT));
  }

  @Test
  void aServiceThatServesOnAndThenExitsOnATimerNeverPasses() {
    Supplier<Story> timed =
        () -> stopped(1500).served(1190, 1490).task(1210, 1500, UNKNOWN, 0, CUT);
    answers.fails(timed.get());
    answers.cannotTell(timed.get().forwarded());
    answers.fails(stopped(1500).served(1480, 1495).task(1490, 1500, UNKNOWN, 0, CUT));
  }

  @Test
  void aRequestThatIsCutWhileLaterOnesAreServedCounts() {
    answers.fails(stopped(3000).task(100, 101, UNKNOWN, 0, CUT).served(110, 120));
    answers.fails(stopped(3000).task(1100, 1400, UNKNOWN, 0, RESET).served(1200, 1300));
    answers.fails(
        stopped(3000).task(100, 101, Answer.UNSENT, 0, Task.Trouble.REFUSED).served(110, 120));
  }

  @Test
  void beingOvertakenDoesNotOutweighAProbeThatSawNoRequestArriveAfterTheSignal() {
    Supplier<Story> watched =
        () -> stopped(3000).probeGap(null).vitals(1001, NEVER).served(990, 1200).received();
    answers.passes(watched.get().task(1500, 1650, UNKNOWN, 0, CUT).served(1600, 1640).received());
    answers.fails(
        watched.get().task(1500, 1650, UNKNOWN, 0, CUT).received().served(1600, 1640).received());
    answers.fails(watched.get().task(995, 1150, UNKNOWN, 0, CUT).served(1100, 1140).received());
  }

  @Test
  void anIdleConnectionMayCloseUnderARequestOnlyNowAndThen() {
    answers.passes(stopped(3000).task(100, 101, UNKNOWN, 0, RESET).served(110, 120));
    answers
        .fails(
            stopped(3000)
                .task(100, 101, UNKNOWN, 0, RESET)
                .task(102, 103, UNKNOWN, 0, RESET)
                .served(110, 120))
        .contains("cut unread");
  }

  @Test
  void aReplyThatHadBegunWasInFlight() {
    Story story = stopped(1010).task(1005, 1010, UNKNOWN, 200, RESET);
    answers.fails(story).contains("in the middle of their reply");
    exit.passes(story);
  }

  @Test
  void aStopTestsAQuickServiceOnlyIfARequestWasOpenAcrossIt() {
    exit.passes(stopped(1020).served(997, 1004));
    exit.tooEasy(stopped(1020).served(990, 1001)).contains("no task is known");
  }

  @Test
  void aJvmThatMerelyTookAMomentToExitEarnsNoPass() {
    Supplier<Story> jvm =
        () -> stopped(1030).probeGap(null).vitals(1001, NEVER).served(997, 1004).received();
    exit.tooEasy(jvm.get()).contains("ended so soon");
    exit.passes(jvm.get().rejected(1002));
  }

  @Test
  void aReplyThatWasReadLateDoesNotShowThatTheTargetStillServed() {
    Story quick = stopped(1100);
    LongStream.range(960, 1000).forEach(at -> quick.served(at, at + 1));
    answers.passes(quick.served(1000, 1010).task(1001, 1020, UNKNOWN, 0, CUT));

    Story uneven = stopped(1100).served(980, 981).served(985, 986).served(1000, 1010);
    answers.cannotTell(uneven.task(1001, 1020, UNKNOWN, 0, CUT));

    Story slow = stopped(1100).served(980, 990).served(985, 995).served(1000, 1010);
    answers.fails(slow.task(1001, 1020, UNKNOWN, 0, CUT));
  }

  @Test
  void aCutThatIsReadTogetherWithTheLastReplyMayHaveComeFirst() {
    answers.cannotTell(stopped(1010).served(995, 1005).task(997, 1005, UNKNOWN, 0, CUT));
    answers.cannotTell(stopped(1010).served(1000, 1005).task(1001, 1005, UNKNOWN, 0, CUT));
    answers.fails(stopped(1010).served(1000, 1005).task(1001, 1008, UNKNOWN, 0, CUT));
  }
}
