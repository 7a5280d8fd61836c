package dev.lastcall.report.certificate;

import static java.util.Map.entry;

import java.util.Map;

/** What it means that a check passed, for a reader who does not know Lastcall. */
final class CheckMeanings {
  private static final Map<String, String> BY_ID =
      Map.ofEntries(
          entry(
              "no-lost-tasks",
              "Every accepted task was completed, recorded as failed, or handed back for a later"
                  + " start."),
          entry("tasks-succeed", "Work got done, and no task failed beyond the allowances."),
          entry(
              "no-phantom-work",
              "No task that was turned away was done anyway. None was seen to be done twice, unless"
                  + " that is allowed."),
          entry(
              "explicit-answers",
              "Every task that the target took was told \"accepted\" or \"not now\", but for the"
                  + " allowances."),
          entry(
              "exit-in-grace",
              "The target lived until it was told to stop, and then exited within the grace."),
          entry("bounded-admission", "Under overload, the target held no more than its capacity."),
          entry(
              "bounded-rejections",
              "Rejections before the signal were no more and no slower than promised."),
          entry(
              "pool-terminated",
              "Each pool that ran the tasks was shut down, and its work ended within the drain"
                  + " window and any interrupt window."),
          entry(
              "interrupts-honored",
              "A task that outlasted the drain was interrupted, and then ended in time."),
          entry(
              "intake-closed",
              "Soon after the signal, the target accepted nothing more and was no longer ready."),
          entry(
              "serves-while-terminating",
              "Tasks that still arrived while the target was being taken out of service were"
                  + " accepted."),
          entry("rollout-completes", "Every new replica became ready, stayed alive and took work."),
          entry("recovers", "Soon after the last flood or fault, the target worked again."),
          entry("schedules-alive", "No exception silently ended a periodic task."),
          entry("context-propagated", "Each call to a dependency carried its own task's header."),
          entry(
              "run-valid",
              "The load, the faults and the stop happened as the scenario says. This is about the"
                  + " run, and not the target."));

  private CheckMeanings() {}

  /** Empty for an id that is no check's. */
  static String of(String check) {
    return BY_ID.getOrDefault(check, "");
  }
}
