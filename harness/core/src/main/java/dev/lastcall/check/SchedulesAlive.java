package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Schedule;
import dev.lastcall.scenario.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** No periodic task is ended by an exception before the target is told to stop. */
record SchedulesAlive(Evidence evidence) implements Check {

  @Override
  public Optional<String> off() {
    return !evidence.probe().schedules().isEmpty()
        ? Optional.empty()
        : Optional.of(
            evidence.probe().gap() == null
                ? "the probe saw no periodic task"
                : "this check needs the probe, and " + evidence.probe().gap());
  }

  @Override
  public Result judge() {
    ProbeEvidence probe = evidence.probe();
    List<Schedule> dead = died().filter(schedule -> !endedOnPurpose(schedule)).toList();
    if (!dead.isEmpty()) {
      LongStream deaths = dead.stream().mapToLong(Schedule::died);
      return Result.fail(
              "an exception ended the runs of " + Words.count(dead.size(), "periodic task"),
              "Catch exceptions inside a periodic task: the executor never runs it again after"
                  + " one.")
          .details(dead.stream().map(this::obituary).toList())
          .judged(evidence.pauses().countAtAnyLoad(deaths).within(0));
    }
    return probe.gap() != null
        ? Result.inconclusive("this check needs the probe, and " + probe.gap(), "")
        : Result.pass(
            "no exception ended a periodic task by accident; the probe saw "
                + probe.schedules().size());
  }

  /** The tasks that an exception ended before the signal, and that were taken to have meant it. */
  Optional<String> blindSpot() {
    List<String> ended = died().filter(SchedulesAlive::endedOnPurpose).map(this::obituary).toList();
    return ended.isEmpty()
        ? Optional.empty()
        : Optional.of("whether a periodic task was meant to end: " + String.join("; ", ended));
  }

  private Stream<Schedule> died() {
    return evidence.probe().schedules().stream()
        .filter(each -> each.died() < evidence.signal() && !revived(each));
  }

  /** Whether it ran again. Where each request schedules such a task, a later one shows nothing. */
  private boolean revived(Schedule dead) {
    List<Schedule> alike =
        evidence.probe().schedules().stream()
            .filter(each -> each.name().equals(dead.name()))
            .toList();
    List<Schedule> later =
        alike.stream()
            .filter(
                each -> each.scheduled() != NEVER && each.scheduled() >= Math.min(0, dead.died()))
            .toList();
    return later.size() <= alike.stream().filter(each -> each.died() != NEVER).count()
        && later.stream().anyMatch(each -> each.scheduled() >= dead.died() && each.runs() > 0);
  }

  private String obituary(Schedule schedule) {
    return "%s on %s threw %s, %s, after %s"
        .formatted(
            schedule.name(),
            PoolView.quoted(evidence.probe().pools().get(schedule.pool())),
            schedule.error(),
            schedule.died() < 0 ? "before the load" : evidence.when(schedule.died()),
            Words.count(schedule.runs(), "run"));
  }

  /**
   * Throwing is how a periodic task ends itself. It is a fault only if nobody hears of it. The
   * probe adds words to the name of a cancellation that the task did not throw itself.
   */
  private static boolean endedOnPurpose(Schedule schedule) {
    return schedule.noticed()
        || String.valueOf(schedule.error()).split(":", 2)[0].endsWith(".CancellationException");
  }
}
