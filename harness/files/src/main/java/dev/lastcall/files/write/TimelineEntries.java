package dev.lastcall.files.write;

import dev.lastcall.files.read.Pod;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Words;
import dev.lastcall.scenario.Workload;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Spells {@code load}, {@code faults} and {@code stop}. */
final class TimelineEntries {
  private TimelineEntries() {}

  static List<Entries> load(Workload workload, Destination to) {
    return workload.load().stream().map(phase -> phase(phase, to)).toList();
  }

  static Entries fault(Fault fault) {
    Entries entries = Entries.of("at", Spelled.time(fault.at())).put("target", fault.target());
    return effect(entries, fault.effect()).put("for", fault.length(), Spelled::time);
  }

  static Entries stop(Stop stop) {
    Entries entries =
        stop.at() == null
            ? Entries.of("when", "saturated")
            : Entries.of("at", Spelled.time(stop.at()));
    entries
        .put("signal", stop.signal())
        .unless(Stop.DEFAULT_GRACE, "grace", stop.grace(), Spelled::time)
        .unless(
            Stop.Restart.IF_HANDED_BACK, "restart", stop.restart(), Stop.Restart.ALWAYS::equals);
    Stop.Kubernetes pod = stop.kubernetes();
    return pod == null
        ? entries
        : entries
            .put(
                "kubernetes",
                new Entries()
                    .put("pre-stop", pod.preStop(), TimelineEntries::preStop)
                    .unless(List.of(), "left-out", pod.leftOut()))
            .unless(Pod.DEFAULT_TRAFFIC, "traffic", pod.traffic(), Spelled::time);
  }

  private static Entries phase(Phase phase, Destination to) {
    if (phase instanceof Phase.Burst burst) {
      return Entries.of("burst", burst.count());
    }
    if (phase instanceof Phase.Rate rate) {
      return rate.from() + rate.to() == 0
          ? Entries.of("pause", Spelled.time(rate.length()))
          : Entries.of("rate", Spelled.rate(rate.from()))
              .unless(rate.from(), "to", rate.to(), Spelled::rate)
              .put("for", Spelled.time(rate.length()));
    }
    return to.phase((Phase.Replay) phase);
  }

  private static Entries effect(Entries entries, Effect effect) {
    if (effect instanceof Effect.Delay delay) {
      return entries
          .put("delay", Spelled.time(delay.by()))
          .unless(1.0, "share", delay.share(), Spelled::share);
    }
    if (effect instanceof Effect.Status status) {
      return entries
          .put("status", status.code())
          .unless(1.0, "share", status.share(), Spelled::share);
    }
    if (effect instanceof Effect.Broken broken) {
      return entries
          .put("broken", Words.of(broken.reply()))
          .unless(1.0, "share", broken.share(), Spelled::share);
    }
    if (effect instanceof Effect.Latency latency) {
      return entries
          .put("latency", Spelled.time(latency.by()))
          .unless(Duration.ZERO, "jitter", latency.jitter(), Spelled::time);
    }
    if (effect instanceof Effect.Bandwidth bandwidth) {
      return entries.put("bandwidth", Spelled.bandwidth(bandwidth.bytesPerSecond()));
    }
    if (effect instanceof Effect.Curve curve) {
      List<Entries> steps =
          curve.steps().stream()
              .map(step -> effect(Entries.of("after", Spelled.time(step.after())), step.effect()))
              .toList();
      return entries.put("curve", Entries.of("source", curve.source()).put("steps", steps));
    }
    if (effect instanceof Effect.Blackhole) {
      return entries.put("blackhole", true);
    }
    return entries.put(effect instanceof Effect.Reset ? "reset" : "down", true);
  }

  private static Entries preStop(Stop.PreStop hook) {
    if (hook instanceof Stop.PreStop.Sleep sleep) {
      return Entries.of("sleep", Spelled.time(sleep.length()));
    }
    if (hook instanceof Stop.PreStop.Exec exec) {
      return Entries.of("exec", exec.command());
    }
    if (hook instanceof Stop.PreStop.Failing failing) {
      return Entries.of("failing", failing.why());
    }
    Stop.PreStop.HttpGet get = (Stop.PreStop.HttpGet) hook;
    return Entries.of(
        "http-get",
        Entries.of("path", get.path())
            .put("port", get.onReadyPort() ? "ready" : null)
            .unless(Map.of(), "headers", get.headers()));
  }
}
