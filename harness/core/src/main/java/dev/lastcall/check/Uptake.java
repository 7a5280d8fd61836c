package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Task;

/**
 * Tells whether the target had taken a task that got no reply. A request that only met a closing
 * listener looks the same on the wire, and is not the target's fault.
 */
final class Uptake {
  /** No server leaves a request unread for this long by a race. */
  private static final long HELD = 250_000;

  /** A request written this close to the signal may not have arrived before it. */
  private static final long IN_TRANSIT = 10_000;

  private Uptake() {}

  /** Whether the target clearly took the task. */
  static boolean clear(Evidence evidence, int index) {
    Task task = evidence.task(index);
    boolean synchronous = evidence.history().plan().workloads().get(task.workload()).synchronous();
    if (evidence.ledger().state(index) != null
        || evidence.ledger().jobs(index).stream()
            .anyMatch(job -> job.fate().admitted() || job.started() != NEVER)) {
      return true;
    }
    if (evidence.history().probe().received().get(index)) {
      return synchronous
          || waited(evidence, task, evidence.signal()) > IN_TRANSIT
          || waited(evidence, task, NEVER) > HELD;
    }
    long limit = synchronous && !probeSeesRequests(evidence) ? Evidence.JITTER : HELD;
    return waited(evidence, task, evidence.signal()) > limit;
  }

  /** Whether a task was cut by the stop, and sent early enough that the target probably had it. */
  static boolean likely(Evidence evidence, int index) {
    Task task = evidence.task(index);
    return task.trouble() == Task.Trouble.CUT
        && !evidence.crashTest()
        && task.answered() >= evidence.signal()
        && waited(evidence, task, evidence.signal()) > IN_TRANSIT
        && (!probeSeesRequests(evidence) || evidence.history().probe().received().get(index));
  }

  /** Whether a request was open across the signal, in such a way that cutting it would show. */
  static boolean acrossSignal(Evidence evidence, int index) {
    Task task = evidence.task(index);
    long margin = evidence.history().probe().received().get(index) ? 0 : IN_TRANSIT;
    return waited(evidence, task, evidence.signal()) > margin
        && task.answered() > evidence.delivered() + margin;
  }

  /** How long the request had been with the target by a time, less the harness's own pauses. */
  private static long waited(Evidence evidence, Task task, long until) {
    long end = Math.min(until, task.answered());
    return end <= task.sent() ? 0 : end - task.sent() - evidence.stalled(task.sent(), end);
  }

  private static boolean probeSeesRequests(Evidence evidence) {
    ProbeEvidence probe = evidence.history().probe();
    return probe.gap() == null && !probe.received().isEmpty();
  }
}
