package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Task;
import dev.lastcall.probe.log.Format;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/** Finds the error in the target's clock: a request arrives after it is sent, before its reply. */
final class ClockSkew implements Consumer<Event> {
  /** The quickest request takes about this long to arrive, while every reply may be slow. */
  private static final long TRANSIT = 250;

  private final List<Task> tasks;
  private final BitSet seen = new BitSet();
  private long least = Long.MIN_VALUE / 2;
  private long most = Long.MAX_VALUE / 2;

  ClockSkew(List<Task> tasks) {
    this.tasks = tasks;
  }

  @Override
  public void accept(Event event) {
    int index = event.subject();
    if (event.type() != Format.RECEIVED || index < 0 || index >= tasks.size() || seen.get(index)) {
      return;
    }
    seen.set(index);
    Task task = tasks.get(index);
    if (task.sent() == NEVER) {
      return;
    }
    least = Math.max(least, task.sent() - event.time());
    // A request that the driver gave up on may arrive at any later time.
    if (task.status() != 0) {
      most = Math.min(most, task.answered() - event.time());
    }
  }

  /** What to add to the target's times. A clock that fits every request is left alone. */
  long correction() {
    return least <= 0 && most >= 0 ? 0 : least + Math.min((most - least) / 2, TRANSIT);
  }
}
