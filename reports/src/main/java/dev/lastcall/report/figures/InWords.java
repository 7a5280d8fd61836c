package dev.lastcall.report.figures;

import static dev.lastcall.scenario.Words.count;
import static dev.lastcall.scenario.Words.decimal;
import static dev.lastcall.scenario.Words.percent;
import static dev.lastcall.scenario.Words.time;
import static java.util.stream.Collectors.joining;

import dev.lastcall.history.Hold;
import dev.lastcall.scenario.Aim;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Rollout;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a scenario does to its target, in plain sentences. They hold names and numbers, and never a
 * path, header, body, command or variable, since those may hold a secret.
 */
public final class InWords {
  static final String NO_FAULT = "No fault was injected.";
  static final String NO_STOP = "No shutdown was tested: the scenario has no stop.";

  private static final int MOST_PHASES = 8;

  private InWords() {}

  /** A sentence for each workload, and then what a rollout and replicas mean for the load. */
  public static List<String> load(Scenario scenario) {
    List<String> sentences = new ArrayList<>();
    for (Workload workload : scenario.workloads()) {
      String name = workload.name().equals(Workload.DEFAULT_NAME) ? "" : workload.name() + ": ";
      sentences.add(name + tasks(workload) + ", " + phases(workload.load()) + ".");
    }
    if (scenario.rollout() != null) {
      sentences.add("A load that ends at a rate goes on at it until the rollout is over.");
    }
    if (scenario.replicas() > 1) {
      sentences.add(scenario.replicas() + " replicas share the load.");
    }
    return List.copyOf(sentences);
  }

  /** A sentence for each fault, or one that says that there is none. */
  public static List<String> faults(Scenario scenario) {
    return scenario.faults().isEmpty()
        ? List.of(NO_FAULT)
        : scenario.faults().stream().map(InWords::fault).toList();
  }

  /** When and how the target is stopped and what follows, or that no shutdown was tested. */
  public static String stop(Scenario scenario) {
    Stop stop = scenario.stop();
    if (stop == null) {
      return NO_STOP;
    }
    return "%s %s. %s%s"
        .formatted(who(scenario), when(stop), how(scenario, stop), next(scenario, stop));
  }

  private static String tasks(Workload workload) {
    // Each phase sends whole tasks, the first of them at its start.
    long tasks =
        workload.load().stream().mapToLong(it -> (long) Math.ceil(it.tasks() - 1e-6)).sum();
    Submit submit = workload.submit();
    String kind =
        switch (submit.carrier()) {
          case HTTP -> submit.tls() ? "HTTPS request" : "HTTP request";
          case HTTP2 -> "HTTP/2 request";
          case WEBSOCKET -> "WebSocket";
          case GRPC -> "gRPC call";
          case KAFKA -> "Kafka record";
          case RABBITMQ -> "RabbitMQ message";
        };
    return count(tasks, kind) + (submit.broker() == null ? "" : " through " + submit.broker());
  }

  private static String phases(List<Phase> load) {
    String first = load.stream().limit(MOST_PHASES).map(InWords::phase).collect(joining(", then "));
    int more = load.size() - MOST_PHASES;
    return more > 0 ? first + ", then " + count(more, "more phase") : first;
  }

  private static String phase(Phase phase) {
    if (phase instanceof Phase.Burst burst) {
      return "in a burst of " + burst.count();
    }
    String length = time(phase.length());
    if (phase instanceof Phase.Replay replay) {
      return "as recorded in %s for %s%s%s"
          .formatted(
              replay.source(),
              length,
              factor(" with %s times the requests", replay.scale()),
              factor(" at %s times the speed", replay.speed()));
    }
    Phase.Rate rate = (Phase.Rate) phase;
    if (rate.from() == rate.to()) {
      return rate.to() == 0
          ? "a pause of " + length
          : "at " + decimal(rate.to(), 3) + " a second for " + length;
    }
    return "%s from %s to %s a second over %s"
        .formatted(
            rate.to() > rate.from() ? "rising" : "falling",
            decimal(rate.from(), 3),
            decimal(rate.to(), 3),
            length);
  }

  private static String factor(String phrase, double factor) {
    return factor == 1 ? "" : phrase.formatted(decimal(factor, 4));
  }

  private static String fault(Fault fault) {
    Duration length = fault.length();
    return "From %s %s, %s %s."
        .formatted(
            fault.at().isZero() ? "the start" : time(fault.at()),
            length == null ? "to the end" : "for " + time(length),
            fault.target(),
            effect(fault.effect()));
  }

  private static String effect(Effect effect) {
    String calls = effect.share() < 1 ? percent(effect.share()) + " of calls" : "every call";
    if (effect instanceof Effect.Delay delay) {
      return "answers " + calls + " " + time(delay.by()) + " late";
    }
    if (effect instanceof Effect.Status status) {
      return "answers " + calls + " with status " + status.code();
    }
    if (effect instanceof Effect.Broken broken) {
      return switch (broken.reply()) {
        case EMPTY -> "closes " + calls + " with no reply";
        case GARBAGE -> "answers " + calls + " with garbage";
        case MALFORMED -> "answers " + calls + " with a malformed reply";
        case RESET -> "resets the connection of " + calls;
      };
    }
    if (effect instanceof Effect.Latency latency) {
      String jitter = latency.jitter().isZero() ? "" : ", give or take " + time(latency.jitter());
      return "has " + time(latency.by()) + " more network latency" + jitter;
    }
    if (effect instanceof Effect.Bandwidth limit) {
      return "carries only "
          + decimal(limit.bytesPerSecond() / 1e3, 3)
          + " KB/s on each connection";
    }
    if (effect instanceof Effect.Curve curve) {
      return "follows a curve of %s from %s"
          .formatted(count(curve.steps().size(), "step"), curve.source());
    }
    if (effect instanceof Effect.Blackhole) {
      return "swallows all data and leaves its connections open";
    }
    return effect instanceof Effect.Reset ? "resets each connection that is used" : "is down";
  }

  private static String who(Scenario scenario) {
    if (scenario.rollout() != null) {
      return "A rollout begins";
    }
    return scenario.replicas() > 1
        ? "One of the " + scenario.replicas() + " replicas is stopped"
        : "The target is stopped";
  }

  private static String when(Stop stop) {
    Duration at = stop.at();
    Aim aim = stop.aim();
    if (aim != null) {
      return Hold.missed(aim).where("a task") + ", with that held for a moment";
    }
    return at == null ? "as soon as the target is saturated" : time(at) + " into the load";
  }

  private static String how(Scenario scenario, Stop stop) {
    String it = stop.rollout() == null ? "It" : "Each old replica";
    if ("KILL".equals(stop.signal())) {
      return it + " gets SIGKILL, with no time to clean up.";
    }
    String usual = scenario.target().isImage() ? "its image's stop signal" : "SIGTERM";
    String signal = stop.signal() == null ? usual : "SIG" + stop.signal();
    String grace = time(stop.grace());
    Stop.Kubernetes pod = stop.kubernetes();
    if (pod == null) {
      return "%s gets %s, and SIGKILL if it still runs %s later.".formatted(it, signal, grace);
    }
    return "%s ends as a Kubernetes pod does, within a grace of %s: %sit gets %s. %s."
        .formatted(
            it,
            grace,
            hook(pod.preStop()),
            signal,
            pod.traffic().isZero()
                ? "New traffic ends at once"
                : "New traffic still reaches it for " + time(pod.traffic()));
  }

  private static String hook(Stop.@Nullable PreStop hook) {
    if (hook == null) {
      return "";
    }
    if (hook instanceof Stop.PreStop.Sleep sleep) {
      return "preStop sleeps for " + time(sleep.length()) + ", then ";
    }
    if (hook instanceof Stop.PreStop.Failing) {
      return "preStop fails at once, then ";
    }
    return hook instanceof Stop.PreStop.Exec
        ? "preStop runs a command, then "
        : "preStop calls it over HTTP, then ";
  }

  private static String next(Scenario scenario, Stop stop) {
    Rollout rollout = stop.rollout();
    if (rollout != null) {
      return " The new replicas run %s. At most %s may run beyond the usual %d, and %s."
          .formatted(
              scenario.versions().size() > 1 ? "another version" : "the same version",
              count(rollout.mostExtra(), "replica"),
              scenario.replicas(),
              rollout.mostUnavailable() == 0
                  ? "none may be missing"
                  : rollout.mostUnavailable() + " may be missing");
    }
    if (scenario.replicas() > 1) {
      return " The rest take over its work.";
    }
    return switch (stop.restart()) {
      case ALWAYS -> " It is then started again on the same data.";
      case IF_HANDED_BACK -> " It is started again only if it hands work back.";
      case NEVER -> " It is not started again, so work that it hands back is not checked.";
    };
  }
}
