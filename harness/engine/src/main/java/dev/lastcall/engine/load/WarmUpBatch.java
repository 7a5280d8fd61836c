package dev.lastcall.engine.load;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A burst of tasks that warms a transport, by way of the real driver. */
public final class WarmUpBatch {
  private final Workload workload;
  private final Arrivals arrivals;
  private final TaskIds ids;

  private WarmUpBatch(Workload workload) {
    this.workload = workload;
    arrivals = new Arrivals(List.of(workload));
    ids = new TaskIds(arrivals, List.of(workload));
  }

  public static WarmUpBatch of(Submit submit, int size) {
    return new WarmUpBatch(
        Records.blank(Workload.class)
            .with(Workload::name, "warm-up")
            .with(Workload::submit, submit)
            .withLoad(List.of(new Phase.Burst(size))));
  }

  /** The same, where each reply is the task's outcome. */
  public WarmUpBatch synchronous() {
    return new WarmUpBatch(
        workload.with(Workload::outcomes, new Outcomes(new Outcomes.Response(), Map.of())));
  }

  /** What to open the transport for. */
  public Workload workload() {
    return workload;
  }

  /**
   * Sends it as often as it takes to reach this many tasks, each time once the last is answered.
   */
  public void send(Transport transport, Endpoint to, int tasks) throws InterruptedException {
    for (int sent = 0; sent < tasks; sent += arrivals.size()) {
      Driver driver = driver(transport);
      driver.drive(to, RunClock.startingIn(Duration.ZERO));
      driver.awaitAnswers();
    }
  }

  /** A driver that sends it once. */
  public Driver driver(Transport transport) {
    return new Driver(List.of(workload), arrivals, ids, List.of(transport));
  }
}
