package dev.lastcall.engine.run;

import static dev.lastcall.history.Micros.micros;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.load.Clients;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.history.Mark;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Words;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Stops the target as an orchestrator would: preStop, the signal, and SIGKILL after the grace. */
final class Termination {
  private static final Duration DYING = Duration.ofSeconds(30);
  private static final Duration BETWEEN_READY_CHECKS = Duration.ofMillis(40);

  /** A task seen unfinished longer ago than this says nothing about the moment of the stop. */
  private static final long FRESH = 150_000;

  /** Clients that can go elsewhere do so this long before the signal, so that none races it. */
  private static final long IN_TRANSIT = 100_000;

  /** The exit codes for a command that is not executable or not found. */
  private static final Set<Integer> NOT_RUN = Set.of(126, 127);

  private final RunParts parts;
  private final Timeline timeline;
  private final Stop stop;
  private final LifeRecord life;
  private final Runnable whenSilent;
  private final RunClock clock;
  private Duration extra = Duration.ZERO;

  Termination(RunParts parts, Timeline timeline, Stop stop, LifeRecord life, Runnable whenSilent) {
    this.whenSilent = whenSilent;
    this.life = life;
    this.parts = parts;
    this.timeline = timeline;
    this.stop = stop;
    clock = timeline.clock();
  }

  /** Puts SIGKILL off by a time that is not the target's. */
  Termination waitingLonger(Duration by) {
    extra = by;
    return this;
  }

  /** Begins now, and returns once the life has exited. */
  void run(Clients clients) throws InterruptedException {
    if (parts.exited()) {
      return;
    }
    String signal = parts.signal();
    long began = clock.now();
    life.terminating = began;
    OptionalLong unfinished = parts.collector.lastSeenUnfinished();
    // Among replicas, that task may be another's.
    if (unfinished.isPresent()
        && began - clock.at(unfinished.getAsLong()) < FRESH
        && !parts.scenario.replicated()) {
      timeline.mark(Mark.Kind.SEEN_UNFINISHED, Math.min(began, clock.at(unfinished.getAsLong())));
    }
    Stop.Kubernetes pod = stop.kubernetes();
    if (pod != null) {
      long withdrawn = began + micros(pod.traffic());
      clients.withdrawAt(withdrawn);
      if (parts.scenario.replicated() && pod.preStop() instanceof Stop.PreStop.Sleep sleep) {
        clients.endAt(Math.max(withdrawn, began + micros(sleep.length()) - IN_TRANSIT));
      }
      preStop(pod.preStop());
      clients.endAt(Math.max(withdrawn, clock.now()));
    } else if (parts.scenario.replicated()) {
      clients.withdrawAt(began);
    }
    signal(signal);
    watchReadiness();
    awaitExit(signal);
  }

  /** Stops a life that has no traffic to wait out, with a signal that it can handle. */
  void stopIdle() throws InterruptedException {
    String signal =
        parts.signal().equals("KILL") ? parts.target.site().stopSignal() : parts.signal();
    life.terminating = clock.now();
    Stop.Kubernetes pod = stop.kubernetes();
    if (pod != null && !(pod.preStop() instanceof Stop.PreStop.Sleep)) {
      preStop(pod.preStop());
    }
    signal(signal);
    awaitExit(signal);
  }

  private void awaitExit(String signal) throws InterruptedException {
    long deadline =
        Plans.ending(stop, signal).deadline(life.terminating, life.signal) + micros(extra);
    if (parts.threads.awaitUntil(clock, deadline, parts.target::silent) && !parts.exited()) {
      whenSilent.run();
    }
    if (parts.threads.awaitUntil(clock, deadline, parts::exited)) {
      return;
    }
    life.killed = clock.now();
    say("the grace is over: SIGKILL");
    parts.target.signal("KILL");
    if (!parts.threads.await(DYING, parts::exited)) {
      throw new SetupException(
          "The target was still there " + Words.time(DYING) + " after SIGKILL.");
    }
  }

  private void preStop(Stop.@Nullable PreStop hook) throws InterruptedException {
    long deadline = life.terminating + micros(stop.grace());
    if (hook == null) {
      return;
    }
    say("preStop");
    if (hook instanceof Stop.PreStop.Sleep sleep) {
      parts.threads.awaitUntil(
          clock, Math.min(deadline, clock.now() + micros(sleep.length())), parts::exited);
    } else if (hook instanceof Stop.PreStop.Failing failing) {
      say("preStop failed: " + failing.why());
    } else {
      BooleanSupplier done = parts.threads.start("prestop", () -> call(hook));
      parts.threads.awaitUntil(clock, deadline, () -> done.getAsBoolean() || parts.exited());
    }
  }

  /** As in Kubernetes, a hook that fails does not hold back the signal. */
  private void call(Stop.PreStop hook) throws InterruptedException {
    if (hook instanceof Stop.PreStop.Exec exec) {
      int code = parts.target.exec(exec.command(), stop.grace()).orElse(0);
      if (code != 0) {
        say("preStop failed with exit code " + code);
      }
      if (NOT_RUN.contains(code)) {
        timeline.mark(Mark.Kind.PRE_STOP_MISSING);
      }
    } else if (hook instanceof Stop.PreStop.HttpGet get) {
      try {
        Endpoint to = get.onReadyPort() ? parts.target.readyEndpoint() : parts.target.endpoint();
        parts.client.get(to, false, get.path(), get.headers(), stop.grace());
      } catch (IOException e) {
        say("preStop got " + e.getMessage());
      }
    }
  }

  private void signal(String signal) {
    life.signal = clock.now();
    parts.target.signal(signal);
    life.delivered = clock.now();
    parts.log.keepAroundNow();
    say("SIG" + signal + ", with a grace of " + Words.time(stop.grace()));
  }

  private void watchReadiness() {
    Optional<ReadySign> sign = Readiness.withdrawable(parts);
    CompletableFuture<TargetProcess.Ended> ended = parts.target.ended();
    if (sign.isPresent()) {
      parts.threads.repeat(
          "readiness",
          BETWEEN_READY_CHECKS,
          () -> !ended.isDone(),
          () -> {
            long asked = clock.now();
            boolean ready = sign.get().shows();
            if (!ended.isDone()) {
              timeline.mark(ready ? Mark.Kind.READY : Mark.Kind.NOT_READY, asked, life);
            }
          });
    }
  }

  private void say(String step) {
    parts.progress.step(parts.scenario.replicated() ? parts.name + ": " + step : step);
  }
}
