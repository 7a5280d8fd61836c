package dev.lastcall.engine.probe;

import dev.lastcall.history.Task;
import dev.lastcall.probe.log.Format;
import java.util.function.Consumer;

/**
 * Adds one JVM's events to the evidence. An event that makes no sense throws {@link
 * IllegalArgumentException} or {@link IndexOutOfBoundsException}.
 */
final class JvmEvents implements Consumer<Event> {
  private final Evidence evidence;
  private final int taskCount;
  private final PoolEvents pools;
  private final JobEvents jobs;
  private boolean loadBegan;

  JvmEvents(Evidence evidence, int taskCount) {
    this.evidence = evidence;
    this.taskCount = taskCount;
    pools = new PoolEvents(evidence);
    jobs = new JobEvents(evidence);
  }

  @Override
  public void accept(Event event) {
    if (event.type() == Format.GAP) {
      evidence.gap(event.text());
    } else if (event.type() == Format.RECEIVED) {
      receive(event.subject());
    } else if (event.type() == Format.SUBMITTED) {
      submit(event.detail(), pools.index(event.subject()), event.time());
    } else if (event.type() < Format.SUBMITTED) {
      pools.accept(event);
    } else {
      jobs.accept(event);
    }
  }

  private void receive(int task) {
    if (isTask(task)) {
      loadBegan = true;
      evidence.received.set(task);
    }
  }

  private void submit(int task, int pool, long time) {
    // A thread that the trial task happened to start may serve the whole load under its index.
    if (task >= ProbeAgent.FIRST_TRIAL && !loadBegan) {
      jobs.skip();
    } else {
      jobs.submit(isTask(task) ? task : Task.NONE, pool, time);
    }
  }

  private boolean isTask(int index) {
    return index >= 0 && index < taskCount;
  }
}
