package dev.lastcall.files.read;

import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Target;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Reads {@code stop}. */
final class StopReader {
  private StopReader() {}

  /** The scenario with its stop, and with what a manifest says about its target. */
  static Scenario addTo(Scenario scenario, Value value) {
    Fields stop = value.fields(Keys.STOP);
    Stream.of("container", "limits", "traffic").forEach(name -> stop.onlyWith(name, "kubernetes"));
    if (stop.oneOf(List.of("at", "when")).equals("when")) {
      stop.get("when").word(List.of("saturated"));
    }
    Pod pod =
        stop.or(
            "kubernetes", it -> pod(stop, scenario.target()), Pod.plain(scenario.target(), null));
    Stop.Kubernetes kubernetes =
        new Stop.Kubernetes(
            pod.preStop(), stop.or("traffic", Value::time, pod.traffic()), pod.leftOut());
    return scenario
        .withTarget(pod.target())
        .withStop(
            new Stop(
                stop.optional("at", Value::time),
                stop.has("signal") ? signal(stop.get("signal")) : pod.signal(),
                stop.or("grace", Value::time, pod.grace()),
                stop.or("restart", StopReader::restart, Stop.Restart.IF_HANDED_BACK),
                stop.has("kubernetes") ? kubernetes : null));
  }

  static String signal(Value value) {
    return value.text().toUpperCase(Locale.ROOT).replaceFirst("^SIG", "");
  }

  private static Stop.Restart restart(Value value) {
    return value.flag() ? Stop.Restart.ALWAYS : Stop.Restart.NEVER;
  }

  private static Pod pod(Fields stop, Target target) {
    Value kubernetes = stop.get("kubernetes");
    if (kubernetes.isMap()) {
      for (String name : List.of("container", "limits")) {
        if (stop.has(name)) {
          throw stop.get(name).keyError("applies only where kubernetes names a manifest.");
        }
      }
      Fields pod = kubernetes.fields(Keys.KUBERNETES);
      return new Pod(
          target,
          Stop.DEFAULT_GRACE,
          null,
          pod.optional("pre-stop", StopReader::preStop),
          Pod.DEFAULT_TRAFFIC,
          pod.or("left-out", Value::items, List.<Value>of()).stream().map(Value::text).toList());
    }
    return Pod.read(
        kubernetes.existingFile(),
        stop.optional("container", Value::text),
        stop.or("limits", Value::flag, true),
        target);
  }

  private static Stop.PreStop preStop(Value value) {
    Fields hook = value.fields(Keys.PRE_STOP);
    String kind = hook.oneOf(Keys.PRE_STOP.names());
    return switch (kind) {
      case "sleep" -> new Stop.PreStop.Sleep(hook.get(kind).time());
      case "exec" -> new Stop.PreStop.Exec(hook.get(kind).words());
      case "failing" -> new Stop.PreStop.Failing(hook.get(kind).text());
      default -> httpGet(hook.get(kind).fields(Keys.HTTP_GET));
    };
  }

  private static Stop.PreStop httpGet(Fields get) {
    return new Stop.PreStop.HttpGet(
        get.get("path").text(),
        get.or("port", port -> port.word(List.of("main", "ready")), "main").equals("ready"),
        get.or("headers", Value::texts, Map.of()));
  }
}
