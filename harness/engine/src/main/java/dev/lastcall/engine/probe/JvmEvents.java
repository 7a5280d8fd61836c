package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Receipt;
import dev.lastcall.history.Task;
import dev.lastcall.history.Vitals;
import dev.lastcall.probe.log.Format;
import java.util.function.Consumer;

/**
 * Adds one JVM's events to the evidence. An event that makes no sense throws {@link
 * IllegalArgumentException} or {@link IndexOutOfBoundsException}.
 */
final class JvmEvents implements Consumer<Event> {
  private final EvidenceBuilder evidence;
  private final int taskCount;
  private final PoolEvents pools;
  private final JobEvents jobs;
  private final StackEvents stacks;
  private boolean served;
  private long firstTask = NEVER;
  private boolean beganBeforeLoad;
  private long signalled = NEVER;

  JvmEvents(EvidenceBuilder evidence, int taskCount) {
    this.evidence = evidence;
    this.taskCount = taskCount;
    pools = new PoolEvents(evidence);
    jobs = new JobEvents(evidence);
    stacks = new StackEvents(evidence, jobs);
  }

  @Override
  public void accept(Event event) {
    beganBeforeLoad |= event.time() < 0;
    if (signalled != NEVER
        && (event.type() == Format.NOTICED || event.type() == Format.ERROR_TAKEN)) {
      // A periodic task whose death is first heard of at shutdown was silently dead until then.
      return;
    }
    switch (event.type()) {
      case Format.GAP -> evidence.gap(event.text());
      case Format.RECEIVED -> receive(event.subject(), event.time());
      case Format.DELIVERED -> deliver(event.subject(), event.time() - event.detail());
      case Format.ALIVE -> {}
      case Format.SIGNALLED -> signalled = event.time();
      case Format.STACK -> stacks.define(event);
      case Format.SAMPLED -> stacks.sampleJob(event);
      case Format.REQUEST_SAMPLED -> {
        if (isTask(event.subject())) {
          stacks.sampleRequest(event);
        }
      }
      case Format.DUMPED -> stacks.dumpThread(event);
      case Format.DUMP_ENDED -> stacks.endDump(event);
      case Format.ORIGIN -> jobs.origin(event);
      case Format.SUBMITTED -> submit(event.detail(), pools.index(event.subject()), event.time());
      default -> {
        if (event.type() < Format.SUBMITTED) {
          pools.accept(event);
        } else {
          jobs.accept(event);
        }
      }
    }
  }

  /** Adds what is known only once every event has been read. */
  void finish(long outOfMemory) {
    evidence.vitals(new Vitals(signalled, outOfMemory, stacks.dump()), served);
    // Behind a server that the probe does not know, only the clock says when the load began.
    long loadBegan = firstTask == NEVER && beganBeforeLoad ? 0 : firstTask;
    jobs.chains(signalled).schedules(loadBegan).forEach(evidence.schedules::add);
  }

  private void receive(int task, long time) {
    served = true;
    if (isTask(task)) {
      firstTask = Math.min(firstTask, time);
      evidence.received.set(task);
    }
  }

  private void deliver(int task, long time) {
    served = true;
    if (isTask(task)) {
      firstTask = Math.min(firstTask, time);
      evidence.receipts.add(new Receipt(task, time));
    }
  }

  private void submit(int task, int pool, long time) {
    // A thread that the trial task happened to start may serve the whole load under its index.
    if (task >= ProbeAgent.FIRST_TRIAL && firstTask == NEVER) {
      jobs.skip();
    } else {
      jobs.submit(isTask(task) ? task : Task.NONE, pool, time);
    }
  }

  private boolean isTask(int index) {
    return index >= 0 && index < taskCount;
  }
}
