package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.History;
import dev.lastcall.history.Micros;
import dev.lastcall.history.Task;
import dev.lastcall.history.Tolerances;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Tells whether the load that was sent is the load that the scenario asked for. */
final class DriverLag {

  /** When the first task was due that the driver did not send in time, or {@link Micros#NEVER}. */
  static long since(History history) {
    return behind(history).stream().mapToLong(Task::due).min().orElse(NEVER);
  }

  /** How the driver fell behind, if it did. */
  static Optional<String> describe(History history) {
    List<Task> behind = behind(history);
    long unsent = behind.stream().filter(task -> task.trouble() == Task.Trouble.DRIVER).count();
    if (unsent > 0) {
      return Optional.of(
          "it had too many tasks or connections open to send " + Words.count(unsent, "task"));
    }
    return behind.stream()
        .map(task -> task.dispatched() - task.due())
        .max(Long::compare)
        .map(
            worst ->
                "%s of %s tasks left up to %s late"
                    .formatted(behind.size(), history.tasks().size(), Words.time(worst)));
  }

  private static List<Task> behind(History history) {
    Tolerances tolerances = history.tolerances();
    List<Task> tasks = history.tasks();
    List<Task> behind = new ArrayList<>();
    int inBurst = 0;
    for (int i = 0; i < tasks.size(); i++) {
      Task task = tasks.get(i);
      inBurst = i > 0 && tasks.get(i - 1).due() == task.due() ? inBurst + 1 : 0;
      long allowed = tolerances.late() + inBurst * tolerances.perTaskInBurst();
      if (task.trouble() == Task.Trouble.DRIVER || task.dispatched() - task.due() > allowed) {
        behind.add(task);
      }
    }
    return behind;
  }
}
