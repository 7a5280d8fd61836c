package dev.lastcall.engine.load;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Sends tasks to a port of this machine, through one transport. */
public final class Sender implements AutoCloseable {
  private final Workload workload;
  private final Transport transport;
  private final Endpoint to;

  public Sender(Submit submit, Outcomes.Source outcomes, int port) {
    workload = Loads.of(submit).with(Workload::outcomes, new Outcomes(outcomes, Map.of()));
    transport = TransportKind.of(submit).open(workload, Wiring.NONE);
    to = new Endpoint("127.0.0.1", port);
  }

  /** Sends so many at once, and waits for nothing. */
  public Driver begin(int count) throws InterruptedException {
    Driver driver = driver(count);
    driver.drive(to, RunClock.startingIn(Duration.ZERO));
    return driver;
  }

  /** Sends so many at once, in turn to its own port and to another replica's. */
  public Driver share(int count, int otherPort) throws InterruptedException {
    var replicas = new Endpoints(1);
    replicas.add(0, to);
    replicas.add(1, new Endpoint(to.host(), otherPort));
    Driver driver = driver(count);
    driver.drive(replicas, to, RunClock.startingIn(Duration.ZERO));
    return driver;
  }

  public static List<Task> answers(Driver driver) throws InterruptedException {
    driver.awaitAnswers();
    return driver.tasks(0);
  }

  public Task one() throws InterruptedException {
    return answers(begin(1)).get(0);
  }

  public Driver.Tried trial() {
    return driver(1).trial(to, 0, 0).join();
  }

  /** What the user is told of a trial task. */
  public String explainTrial() {
    Driver.Tried tried = trial();
    return transport.explain(tried.task(), tried.reply());
  }

  private Driver driver(int count) {
    List<Workload> one = List.of(workload.withLoad(List.of(new Phase.Burst(count))));
    Arrivals arrivals = new Arrivals(one);
    return new Driver(one, arrivals, new TaskIds(arrivals, one), List.of(transport));
  }

  @Override
  public void close() {
    transport.close();
  }
}
