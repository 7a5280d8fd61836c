package dev.lastcall.files.manifest;

import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.Limits;
import dev.lastcall.scenario.Rollout;
import dev.lastcall.scenario.Spelling;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How many pods a workload has, and how many of them a rollout adds and takes away at once. */
final class Strategy {
  private record Pace(int surge, int unavailable) {}

  private final YamlValue workload;
  private final @Nullable Integer replicas;
  private final int count;
  private final LeftOut leftOut;

  Strategy(YamlValue workload, @Nullable Integer stated, LeftOut leftOut) {
    this.workload = workload;
    this.leftOut = leftOut;
    replicas =
        stated != null
            ? stated
            : workload.find("spec", "replicas").map(Strategy::count).orElse(null);
    count = Objects.requireNonNullElse(replicas, 1);
  }

  /** The scenario's, else the manifest's, else null. */
  @Nullable Integer replicas() {
    return replicas;
  }

  /** The rollout with the manifest's values where it states none. */
  Rollout fill(Rollout stated) {
    notApplied("a replica counts as soon as it is ready", "minReadySeconds");
    notApplied("target.startup bounds each start", "progressDeadlineSeconds");
    Pace pace = pace();
    int surge = Objects.requireNonNullElse(stated.surge(), pace.surge);
    // Where both come to 0, Kubernetes lets one be unavailable.
    int unavailable = surge == 0 ? Math.max(1, pace.unavailable) : pace.unavailable;
    return new Rollout(
        stated.to(), surge, Objects.requireNonNullElse(stated.unavailable(), unavailable));
  }

  private Pace pace() {
    String kind = workload.textAt("kind");
    return switch (kind) {
      case "Deployment" -> deployment("rollingUpdate");
      case "DeploymentConfig" -> deployment("rollingParams");
      case "Rollout" -> argo();
      case "StatefulSet" -> new Pace(0, amount(update(), "maxUnavailable", "1", RoundingMode.DOWN));
      case "DaemonSet" -> daemonSet(update());
      default -> {
        leftOut.add("how a " + kind + " is replaced", "the rollout follows a Deployment's rules");
        yield new Pace(1, 0);
      }
    };
  }

  private Pace deployment(String settings) {
    if (workload.find("spec", "strategy", "type").filter(is("Recreate")).isEmpty()) {
      return rolling(workload.find("spec", "strategy", settings));
    }

    return new Pace(0, count);
  }

  private Pace argo() {
    if (workload.find("spec", "strategy", "blueGreen").isPresent()) {
      leftOut.add("blueGreen's switch", "each new replica gets traffic once it is ready");
      return new Pace(count, 0);
    }
    for (String key : List.of("steps", "analysis", "trafficRouting")) {
      notApplied("the rollout goes straight to its end", "strategy", "canary", key);
    }
    return rolling(workload.find("spec", "strategy", "canary"));
  }

  private Pace rolling(Optional<YamlValue> settings) {
    return new Pace(
        amount(settings, "maxSurge", "25%", RoundingMode.UP),
        amount(settings, "maxUnavailable", "25%", RoundingMode.DOWN));
  }

  private Pace daemonSet(Optional<YamlValue> settings) {
    int surge = amount(settings, "maxSurge", "0", RoundingMode.UP);
    return new Pace(
        surge, amount(settings, "maxUnavailable", surge == 0 ? "1" : "0", RoundingMode.UP));
  }

  private Optional<YamlValue> update() {
    if (workload.find("spec", "updateStrategy", "type").filter(is("OnDelete")).isPresent()) {
      leftOut.add("OnDelete", "the replicas are replaced one at a time");
    }
    notApplied("every replica is replaced", "updateStrategy", "rollingUpdate", "partition");
    return workload.find("spec", "updateStrategy", "rollingUpdate");
  }

  /** A number or a percentage of the replicas. More than all of them means no more than all. */
  private int amount(Optional<YamlValue> settings, String key, String usual, RoundingMode mode) {
    YamlValue value = settings.flatMap(it -> it.find(key)).orElse(workload.standingFor(usual));
    String text = value.text();
    if (!text.matches("\\d{1,9}%?")) {
      throw value.error(Spelling.quote(text) + " is not a number of pods, such as 1 or 25%.");
    }
    BigDecimal number = new BigDecimal(text.replace("%", ""));
    BigDecimal all = BigDecimal.valueOf(count);
    return (text.endsWith("%") ? number.multiply(all).movePointLeft(2).setScale(0, mode) : number)
        .min(all)
        .intValue();
  }

  private void notApplied(String why, String... path) {
    workload
        .find("spec")
        .flatMap(spec -> spec.find(path))
        .filter(is("0").negate())
        .ifPresent(it -> leftOut.add(String.join(".", path), why));
  }

  private static Predicate<YamlValue> is(String text) {
    return value -> !value.isMap() && !value.isList() && value.text().equals(text);
  }

  private static int count(YamlValue value) {
    int count = value.integer();
    if (count < 1 || count > Limits.REPLICAS) {
      throw value.error(
          "a rollout runs from 1 to %s replicas. State how many in the scenario's target.replicas."
              .formatted(Limits.REPLICAS));
    }
    return count;
  }
}
