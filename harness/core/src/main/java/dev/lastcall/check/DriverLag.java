package dev.lastcall.check;

import dev.lastcall.history.Task;
import dev.lastcall.scenario.Words;
import java.util.List;
import java.util.Optional;

/** Tells whether the load that was sent is the load that the scenario asked for. */
final class DriverLag {
  /** A task or signal later than this changes what the target was put through. */
  static final long LIMIT = 250_000;

  /** Tasks that are due at once must still be written one after another. */
  private static final long PER_TASK_IN_BURST = 2_000;

  private DriverLag() {}

  /** How the driver fell behind, if it did. */
  static Optional<String> of(Evidence evidence) {
    List<Task> tasks = evidence.history().tasks();
    long starved = tasks.stream().filter(task -> task.trouble() == Task.Trouble.DRIVER).count();
    if (starved > 0) {
      return Optional.of("it had no connection left for " + Words.count(starved, "task"));
    }
    int late = 0;
    long worst = 0;
    int inBurst = 0;
    for (int i = 0; i < tasks.size(); i++) {
      Task task = tasks.get(i);
      inBurst = i > 0 && tasks.get(i - 1).due() == task.due() ? inBurst + 1 : 0;
      long lag = task.dispatched() - task.due();
      if (lag > LIMIT + inBurst * PER_TASK_IN_BURST) {
        late++;
        worst = Math.max(worst, lag);
      }
    }
    return late == 0
        ? Optional.empty()
        : Optional.of(
            "%s of %s tasks left up to %s late".formatted(late, tasks.size(), Words.time(worst)));
  }
}
