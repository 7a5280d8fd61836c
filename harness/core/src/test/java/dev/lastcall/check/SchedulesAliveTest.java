package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.Story;
import dev.lastcall.verdict.Verdict;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class SchedulesAliveTest {
  private final Judged check = new Judged("schedules-alive");

  private static Story stopped() {
    return new Story().sigterm(1000, 5000).exit(2000, 143).pool(1000, NEVER, 1500);
  }

  @Test
  void isOnOnlyWithAPeriodicTask() {
    check.ends(Verdict.SKIPPED, stopped());
    check.passes(stopped().schedule(NEVER, null, false));
  }

  @Test
  void anExceptionBeforeTheSignalFails() {
    check
        .fails(stopped().schedule(400, "java.sql.SQLException: gone", false))
        .contains("shop.Sweeper", "threw java.sql.SQLException: gone");
    check.passes(stopped().schedule(1200, "java.lang.InterruptedException", false));
  }

  @Test
  void aDeathThatTheApplicationHeardOfIsListedAsNotChecked() {
    Story heard = stopped().schedule(400, "shop.Gone", true);
    check.passes(heard);
    assertThat(Judge.judge(heard.history()).notChecked())
        .anyMatch(
            item ->
                item.id().equals("schedules-alive") && item.reason().contains("threw shop.Gone"));
  }

  @Test
  void aTaskThatASupervisorSchedulesAgainIsAlive() {
    Supplier<Story> died = () -> stopped().schedule(400, "shop.Gone", false);
    check.passes(died.get().schedule(450, NEVER, null, false));
    check.fails(died.get().schedule(450, 700, "shop.Gone", false)).contains("1 periodic task");
    check.fails(died.get().schedule(NEVER, null, false));
    check.fails(died.get().schedule(100, NEVER, null, false).schedule(450, NEVER, null, false));
  }

  @Test
  void aProbeWithAGapProvesNothing() {
    check.cannotTell(stopped().schedule(NEVER, null, false).probeGap("it dropped events"));
  }

  @Test
  void aTaskMayEndItselfByThrowingIfSomeoneHears() {
    check.passes(stopped().schedule(-300, "shop.Warm: done", true));
    check
        .fails(stopped().schedule(-300, "java.lang.NullPointerException", false))
        .contains("before the load");
  }
}
