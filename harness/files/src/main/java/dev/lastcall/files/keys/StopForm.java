package dev.lastcall.files.keys;

import dev.lastcall.files.manifest.Pod;
import dev.lastcall.files.yaml.YamlMap;
import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.FileKey;
import dev.lastcall.scenario.KeyType;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Spelled;
import dev.lastcall.scenario.Stop;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code stop}, which may take its settings and the target's from a manifest. */
final class StopForm extends RecordForm {

  /** The keys that no component of a stop holds as they are. */
  record Extra(
      @FileKey("The manifest's container: NAME or WORKLOAD/NAME.") @Nullable String container,
      @FileKey(value = "Take the manifest's memory and CPU limits.", or = "true") boolean limits,
      @FileKey(
              "How long tasks go on arriving after termination begins. Default: 2s under"
                  + " kubernetes, else 0s.")
          @Nullable Duration traffic) {}

  private final RecordForm extraForm = new RecordForm(Extra.class);

  StopForm() {
    super(Stop.class);
    include(extraForm);
    declare(
        "when",
        "Begin as soon as the target is saturated, or while a task is held.",
        new WhenForm());
    declare("kubernetes", "Or a manifest to terminate by.", new ScalarForm(KeyType.FILE));
    // Errors list the two ways to begin side by side.
    List.of("signal", "grace", "restart", "rollout", "kubernetes", "container", "limits", "traffic")
        .forEach(it -> keys.put(it, keys.remove(it)));
    List.of("at", "when").forEach(name -> oneOf.put(name, List.of(name)));
  }

  /** The scenario with its stop, and with what a manifest says about its target. */
  Scenario addTo(Scenario scenario, YamlValue value) {
    YamlMap map = open(value);
    map.oneOf(oneOf.keySet());
    boolean rolls = map.has("rollout") && RolloutForm.isOn(map.get("rollout"));
    Stop stop =
        (Stop) read(map.without(it -> it.equals("kubernetes") || (it.equals("rollout") && !rolls)));
    if (map.has("when")) {
      stop = ((WhenForm.When) form("when").read(map.get("when"))).addTo(stop);
    }
    Extra extra = (Extra) extraForm.read(map);
    Scenario stopped = scenario.withStop(stop);
    if (!map.has("kubernetes")) {
      map.refuse("applies only to kubernetes.", "container", "limits");
      if (!stopped.replicated()) {
        map.refuse("applies only to kubernetes, replicas or a rollout.", "traffic");
      }
      if (!map.has("traffic")) {
        return map.has("grace")
            ? stopped
            : scenario.withStop(stop.with(Stop::grace, scenario.target().usualGrace()));
      }
    }
    return pod(map, extra, stopped)
        .addTo(scenario, stop, map.has("grace") ? stop.grace() : null, extra.traffic());
  }

  private Pod pod(YamlMap map, Extra extra, Scenario stopped) {
    if (!map.has("kubernetes")) {
      return Pod.plain(stopped, Records.blank(Stop.Kubernetes.class));
    }
    YamlValue source = map.get("kubernetes");
    if (source.isMap()) {
      map.refuse("applies only where kubernetes names a manifest.", "container", "limits");
      return Pod.plain(stopped, (Stop.Kubernetes) form("kubernetes").read(source));
    }
    return Pod.read(source.existingFile(), extra.container(), extra.limits(), stopped);
  }

  /** Its entries for a target that has a default grace of its own. */
  Map<String, Object> withGrace(Stop stop, Destination to) {
    Map<String, Object> entries = entries(stop, to);
    entries.put("grace", Spelled.time(stop.grace()));
    return entries;
  }

  @Override
  Map<String, Object> entries(Object value, Destination to) {
    Stop stop = (Stop) value;
    Map<String, Object> entries = new LinkedHashMap<>();
    boolean timed = stop.at() != null && stop.aim() == null;
    if (!timed) {
      entries.put("when", form("when").write(new WhenForm.When(stop.aim(), stop.at()), to));
    }
    entries.putAll(super.entries(timed ? stop : stop.with(Stop::at, null), to));
    if (stop.kubernetes() != null && !stop.kubernetes().traffic().equals(Pod.DEFAULT_TRAFFIC)) {
      entries.put("traffic", Spelled.time(stop.kubernetes().traffic()));
    }
    return entries;
  }
}
