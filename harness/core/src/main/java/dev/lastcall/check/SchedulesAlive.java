package dev.lastcall.check;

import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Schedule;
import dev.lastcall.scenario.Words;
import java.util.List;

/** No periodic task is ended by an exception before the target is told to stop. */
final class SchedulesAlive implements Check {

  @Override
  public String id() {
    return "schedules-alive";
  }

  @Override
  public boolean perWorkload() {
    return false;
  }

  @Override
  public boolean on(Evidence evidence) {
    return !evidence.history().probe().schedules().isEmpty();
  }

  @Override
  public Result judge(Evidence evidence) {
    ProbeEvidence probe = evidence.history().probe();
    List<String> dead =
        probe.schedules().stream()
            .filter(schedule -> schedule.died() < evidence.signal())
            .map(schedule -> obituary(evidence, schedule))
            .toList();
    if (!dead.isEmpty()) {
      return Result.fail(
              "an exception ended the runs of " + Words.count(dead.size(), "periodic task"),
              "Catch exceptions inside a periodic task: the executor never runs it again after"
                  + " one.")
          .details(dead);
    }
    return probe.gap() != null
        ? Result.inconclusive("this check needs the probe, and " + probe.gap(), "")
        : Result.pass(Words.count(probe.schedules().size(), "periodic task") + " stayed scheduled");
  }

  private static String obituary(Evidence evidence, Schedule schedule) {
    return "%s on %s threw %s, %s, after %s"
        .formatted(
            schedule.name(),
            PoolView.quoted(evidence.history().probe().pools().get(schedule.pool())),
            schedule.error(),
            schedule.died() < 0 ? "before the load" : evidence.when(schedule.died()),
            Words.count(schedule.runs(), "run"));
  }
}
