package dev.lastcall.files.keys;

import dev.lastcall.files.manifest.Pod;
import dev.lastcall.files.yaml.YamlMap;
import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.KeyType;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Spelled;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Target;
import dev.lastcall.scenario.Units;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code stop}, which may take its settings and the target's from a manifest. */
final class StopForm extends RecordForm {
  private enum When {
    SATURATED
  }

  StopForm() {
    super(Stop.class);
    declare(
        "when",
        "Begin as soon as the target is saturated.",
        new ScalarForm(KeyType.CONSTANT, When.class));
    // Errors list the two ways to begin side by side.
    List.of("signal", "grace", "restart", "kubernetes")
        .forEach(it -> keys.put(it, keys.remove(it)));
    declare("kubernetes", "Or a manifest to terminate by.", new ScalarForm(KeyType.FILE));
    declare(
        "container",
        "The manifest's container that is the target: NAME or WORKLOAD/NAME.",
        new ScalarForm(KeyType.TEXT));
    declare(
        "limits",
        "Whether to take the manifest's memory and CPU limits. Default: true.",
        new ScalarForm(KeyType.FLAG));
    declare(
        "traffic",
        "How long tasks go on arriving after a pod's termination begins. Default: 2s.",
        new ScalarForm(KeyType.TIME));
    List.of("at", "when").forEach(name -> oneOf.put(name, List.of(name)));
  }

  /** The scenario with its stop, and with what a manifest says about its target. */
  Scenario addTo(Scenario scenario, YamlValue value) {
    YamlMap map = open(value);
    if (!map.has("kubernetes")) {
      map.refuse("applies only to kubernetes.", "container", "limits", "traffic");
    }
    if (map.oneOf(oneOf.keySet()).equals("when")) {
      form("when").read(map.get("when"));
    }
    Stop stop = (Stop) read(map.without("kubernetes"::equals));
    return map.has("kubernetes")
        ? pod(map, scenario.target())
            .addTo(
                scenario,
                stop,
                map.optional("grace", Units::time),
                map.optional("traffic", Units::time))
        : scenario.withStop(stop);
  }

  private Pod pod(YamlMap map, Target target) {
    YamlValue value = map.get("kubernetes");
    if (value.isMap()) {
      map.refuse("applies only where kubernetes names a manifest.", "container", "limits");
      return Pod.plain(target, (Stop.Kubernetes) form("kubernetes").read(value));
    }
    boolean limits = !map.has("limits") || map.get("limits").as(Units::flag);
    return Pod.read(value.existingFile(), map.optional("container", name -> name), limits, target);
  }

  @Override
  Map<String, Object> entries(Object value, Destination to) {
    Stop stop = (Stop) value;
    Map<String, Object> entries =
        new LinkedHashMap<>(stop.at() == null ? Map.of("when", "saturated") : Map.of());
    entries.putAll(super.entries(stop, to));
    if (stop.kubernetes() != null && !stop.kubernetes().traffic().equals(Pod.DEFAULT_TRAFFIC)) {
      entries.put("traffic", Spelled.time(stop.kubernetes().traffic()));
    }
    return entries;
  }
}
