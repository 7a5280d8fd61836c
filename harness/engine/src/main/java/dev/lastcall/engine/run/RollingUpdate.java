package dev.lastcall.engine.run;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.scenario.Rollout;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Stop;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;

/** Replaces the replicas as a Kubernetes Deployment does. */
final class RollingUpdate {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(5);

  private final Replicas replicas;
  private final ReplicaSet set;
  private final Rollout rollout;
  private final List<ReplicaLife> old;
  private final Deque<ReplicaLife> toStop;
  private final List<ReplicaLife> fresh = new CopyOnWriteArrayList<>();
  private final List<BooleanSupplier> starts = new ArrayList<>();

  RollingUpdate(Replicas replicas, ReplicaSet set, Rollout rollout, List<ReplicaLife> old) {
    this.replicas = replicas;
    this.set = set;
    this.rollout = rollout;
    this.old = old;
    toStop = new ArrayDeque<>(old);
  }

  /** Tells whether it reached its end. It gives up at a replacement that fails. */
  boolean run(Stop stop) throws InterruptedException {
    RunThreads threads = set.first().threads;
    while (!failed() && !done()) {
      toStop.removeIf(life -> life.parts.exited());
      while (!toStop.isEmpty()
          && toStop.size() + ready() > old.size() - rollout.mostUnavailable()) {
        replicas.terminate(toStop.remove(), stop);
      }
      if (mayStartOne()) {
        Replica next = set.replacements().get(starts.size());
        starts.add(threads.start("replica", () -> start(next)));
      }
      threads.pause(BETWEEN_LOOKS);
    }
    threads.await(this::noneStarting);
    return done();
  }

  /** A Deployment does not count a terminating pod. With no surge, no extra one may be alive. */
  private boolean mayStartOne() {
    long counted =
        rollout.mostExtra() > 0
            ? toStop.size()
            : old.stream().filter(life -> !life.parts.exited()).count();
    // With no surge and none to keep ready it is a Recreate, in which versions never overlap.
    boolean recreates = rollout.mostExtra() == 0 && rollout.mostUnavailable() >= old.size();
    return starts.size() < old.size()
        && (counted == 0 || !recreates)
        && counted + starts.size() < old.size() + rollout.mostExtra()
        // They are launched in the order of their numbers.
        && fresh.size() == starts.size()
        && (noneStarting() || !set.consumers().any());
  }

  private void start(Replica next) throws InterruptedException {
    next.launch();
    ReplicaLife life = replicas.add(next);
    fresh.add(life);
    try {
      next.awaitReady();
      replicas.join(life);
    } catch (SetupException notReady) {
      // Throws if it is the run itself that has failed.
      next.parts.threads.pause(Duration.ZERO);
      life.record.failedStart = notReady.getMessage();
      next.parts.progress.step(next.parts.name + " did not become ready, so the rollout ends");
      next.parts.target.signal("KILL");
      replicas.followExit(life);
    }
  }

  private long ready() {
    return fresh.stream().filter(ReplicaLife::serving).count();
  }

  private boolean noneStarting() {
    return starts.stream().allMatch(BooleanSupplier::getAsBoolean);
  }

  private boolean failed() {
    return fresh.stream()
        .anyMatch(
            life ->
                life.record.failedStart != null
                    || (life.record.ready != NEVER && life.parts.exited()));
  }

  private boolean done() {
    return ready() == old.size() && old.stream().allMatch(life -> life.parts.exited());
  }
}
