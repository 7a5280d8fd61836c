package dev.lastcall.engine.run;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;

import dev.lastcall.engine.outcome.Reading;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Mark;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Workload;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Waits for the moment at which the stop is to begin.
 *
 * @param gone whether nothing is left to stop
 */
record StopMoment(RunParts parts, Timeline timeline, BooleanSupplier gone) {
  void await(Stop stop, BooleanSupplier loadOver) throws InterruptedException {
    if (stop.at() != null) {
      long due = micros(stop.at().minus(parts.target.site().signalLead()));
      parts.threads.awaitUntil(timeline.clock(), due, gone);
      return;
    }
    // A rollout's load has no end until the rollout has one.
    long planned = parts.scenario.rollout() == null ? NEVER : micros(parts.scenario.length());
    parts.threads.await(
        () ->
            saturated()
                || gone.getAsBoolean()
                || loadOver.getAsBoolean()
                || timeline.clock().now() > planned);
    if (!saturated() && !gone.getAsBoolean()) {
      parts.poll(Reading.LIVE, timeline.clock());
    }
    if (saturated()) {
      timeline.mark(Mark.Kind.SATURATED);
    }
  }

  /** Whether some workload has had a task rejected, or has more in hand than its capacity. */
  private boolean saturated() {
    List<Workload> workloads = parts.scenario.workloads();
    for (int w = 0; w < workloads.size(); w++) {
      Integer capacity = workloads.get(w).expect().capacity();
      if (parts.driver.answers().count(w, Answer.REJECTED) > 0
          || (capacity != null
              && parts.collector.counts().backlog().get(w)
                  > (long) capacity * parts.scenario.replicas())) {
        return true;
      }
    }
    return false;
  }
}
