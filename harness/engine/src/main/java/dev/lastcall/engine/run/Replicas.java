package dev.lastcall.engine.run;

import static dev.lastcall.history.Micros.micros;

import dev.lastcall.engine.broker.Brokers;
import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.load.Endpoints;
import dev.lastcall.engine.outcome.Reading;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.history.Life;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Rollout;
import dev.lastcall.scenario.Stop;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;

/** Lives that share the load. One is stopped, or each is replaced. */
final class Replicas implements Lives {
  /** How long the load goes on once only new replicas are left. */
  private static final long AFTER_ROLLOUT = 1_000_000;

  private final ReplicaSet set;
  private final RunParts parts;
  private final Timeline timeline;
  private final RunClock clock;
  private final Brokers brokers;
  private final Endpoints endpoints;
  private final List<ReplicaLife> all = new CopyOnWriteArrayList<>();
  private final List<BooleanSupplier> terminations = new ArrayList<>();
  private final Map<ReplicaLife, BooleanSupplier> exitsRead = new ConcurrentHashMap<>();
  private volatile boolean stopping;

  Replicas(ReplicaSet set, Timeline timeline, Brokers brokers) {
    this.set = set;
    this.timeline = timeline;
    this.brokers = brokers;
    parts = set.first();
    clock = timeline.clock();
    endpoints = new Endpoints(parts.scenario.workloads().size());
    set.old().forEach(replica -> join(add(replica)));
  }

  ReplicaLife add(Replica launched) {
    ReplicaLife life = new ReplicaLife(launched, clock);
    all.add(life);
    return life;
  }

  /** Puts a replica that is ready into service. The youngest outlives the others. */
  void join(ReplicaLife life) {
    life.join(endpoints);
    life.parts.answerForAll();
    followExit(life);
  }

  /** Reads what a replica leaves as soon as it exits, before the others have done much more. */
  void followExit(ReplicaLife life) {
    exitsRead.put(life, parts.threads.start("exit", () -> readExit(life)));
  }

  private void readExit(ReplicaLife life) throws InterruptedException {
    parts.threads.await(life.parts::exited);
    TargetProcess.Ended ended = life.record.end(life.parts, clock);
    all.stream().filter(ReplicaLife::serving).forEach(other -> other.parts.answerForAll());
    parts.collector.replicaEnded(
        life.replica.life, ended.nanoTime(), new CallOwner(life, set.all(), clock), clock);
    set.consumers().refresh();
    brokers.replicaEnded(inbox -> set.consumers().of(life.replica.life, inbox));
  }

  @Override
  public void drive() throws InterruptedException {
    parts.driver.drive(endpoints, parts.target.endpoint(), clock);
  }

  @Override
  public void stop(Stop stop, BooleanSupplier loadOver, Runnable whenOver)
      throws InterruptedException {
    new StopMoment(parts, timeline, this::gone).await(stop, loadOver);
    stopping = true;
    Rollout rollout = stop.rollout();
    if (rollout == null) {
      terminate(all.get(0), stop);
    } else {
      timeline.mark(Mark.Kind.ROLLOUT_BEGAN);
      if (new RollingUpdate(this, set, rollout, List.copyOf(all)).run(stop)) {
        timeline.mark(Mark.Kind.ROLLOUT_ENDED);
        parts.progress.step("the rollout is over");
      }
    }
    awaitTerminations();
    if (rollout != null) {
      parts.driver.endLoadAt(endOfLoad());
    }
  }

  /** However low the rate, each new replica gets a task. */
  private long endOfLoad() {
    int turns = parts.scenario.replicas() * parts.scenario.workloads().size();
    int last = Math.min(parts.driver.dispatched() + turns, parts.arrivals.size() - 1);
    long eachServed = last < 0 ? 0 : parts.arrivals.due(last) + 1;
    return Math.max(
        micros(parts.scenario.length()), Math.max(eachServed, clock.now() + AFTER_ROLLOUT));
  }

  void terminate(ReplicaLife life, Stop stop) {
    terminations.add(
        parts.threads.start("stop", () -> termination(life, stop).run(life.clients())));
  }

  private Termination termination(ReplicaLife life, Stop stop) {
    return new Termination(life.parts, timeline, stop, life.record, () -> {});
  }

  private void awaitTerminations() throws InterruptedException {
    parts.threads.await(() -> terminations.stream().allMatch(BooleanSupplier::getAsBoolean));
  }

  private void awaitExitsRead() throws InterruptedException {
    parts.threads.await(
        () ->
            exitsRead.entrySet().stream()
                .allMatch(each -> !each.getKey().parts.exited() || each.getValue().getAsBoolean()));
  }

  @Override
  public boolean stopping() {
    return stopping;
  }

  @Override
  public boolean gone() {
    return all.stream().allMatch(life -> life.parts.exited());
  }

  @Override
  public void settle(Settling settling, List<Task> tasks) throws InterruptedException {
    awaitExitsRead();
    boolean finished = settling.await(task -> true, Settling.limit(parts.scenario));
    Stop stop = parts.scenario.stop();
    // A clean stop lets a queued repeat show, and makes certain what is left to a broker.
    if (stop != null && (finished || brokers.any())) {
      for (ReplicaLife life : all.stream().filter(ReplicaLife::serving).toList()) {
        terminations.add(parts.threads.start("stop", termination(life, stop)::stopIdle));
      }
      awaitTerminations();
    }
    awaitExitsRead();
    if (gone()) {
      parts.poll(Reading.EXITED, clock);
    }
    parts.collector.requireOneMatch();
    parts.threads.perform("probe", () -> all.forEach(ReplicaLife::probe));
  }

  @Override
  public List<Life> finish(String artifact) {
    return all.stream().map(ReplicaLife::finish).toList();
  }

  @Override
  public List<Sighting> sightings(List<Task> tasks) {
    return all.stream().flatMap(life -> life.replica.sightings(tasks, clock)).toList();
  }
}
