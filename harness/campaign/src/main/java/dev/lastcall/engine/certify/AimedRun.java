package dev.lastcall.engine.certify;

import dev.lastcall.scenario.Aim;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Step;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A run whose stop is aimed at one step of one workload.
 *
 * @param workload null if the scenario has only one
 */
public record AimedRun(@Nullable String workload, Step step) {
  /** Reads what {@code lastcall run --aim} takes. */
  public static AimedRun parse(String spelled) {
    int slash = spelled.lastIndexOf('/');
    return new AimedRun(
        slash < 0 ? null : spelled.substring(0, slash), Step.parse(spelled.substring(slash + 1)));
  }

  /** As {@code lastcall run --aim} takes it. */
  String spelled() {
    return (workload == null ? "" : workload + "/") + step.spelled();
  }

  /** The calm form of the scenario, stopped at its step. */
  public Scenario variant(Scenario scenario) {
    return Aim.calm(scenario, workload, step);
  }

  Path folder(Path shardFolder, String scenario) {
    return shardFolder.resolve(scenario).resolve("aimed-" + spelled().replaceAll("[^\\w-]", "."));
  }

  /** By its name, so that shards agree even if one has seen a step that another has not. */
  boolean belongsTo(CertifyOptions options) {
    return Math.floorMod(spelled().hashCode(), options.shards()) == options.shard() - 1;
  }
}
