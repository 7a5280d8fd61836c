package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.probe.log.Format;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * Finds the error in the target's clock. A request arrives after it is sent, and before its reply.
 * A message arrives at any time after it is sent, so there the other bound is the target's end.
 */
final class ClockSkew implements Consumer<Event> {
  /** The quickest request takes about this long to arrive, while every reply may be slow. */
  private static final long TRANSIT = 250;

  private final List<Task> tasks;
  private final BitSet seen = new BitSet();
  private long least = Long.MIN_VALUE / 2;
  private long most = Long.MAX_VALUE / 2;
  private boolean consumed;
  private long lastEvent = Long.MIN_VALUE / 2;

  ClockSkew(List<Task> tasks) {
    this.tasks = tasks;
  }

  @Override
  public void accept(Event event) {
    lastEvent = Math.max(lastEvent, event.time());
    int index = event.subject();
    boolean message = event.type() == Format.DELIVERED;
    if (!(message || event.type() == Format.RECEIVED)
        || index < 0
        || index >= tasks.size()
        || seen.get(index)) {
      return;
    }
    seen.set(index);
    Task task = tasks.get(index);
    if (task.sent() == NEVER) {
      return;
    }
    least = Math.max(least, task.sent() - event.time());
    consumed |= message;
    // A request that the driver gave up on may arrive at any later time. gRPC's OK is status 0.
    if (!message && (task.status() != 0 || task.answer() == Answer.ACCEPTED)) {
      most = Math.min(most, task.answered() - event.time());
    }
  }

  /**
   * What to add to the target's times. A clock that fits every request and message is left alone.
   *
   * @param copied when the events had been copied from the target, which none can be later than
   */
  long correction(long copied) {
    long upTo = consumed ? Math.min(most, copied - lastEvent) : most;
    return least <= 0 && upTo >= 0 ? 0 : least + Math.min((upTo - least) / 2, TRANSIT);
  }
}
