package dev.lastcall.junit;

import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Rollout;
import dev.lastcall.scenario.Target;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** How each replica is replaced. */
public final class RolloutSpec {
  private final Rollout rollout;

  RolloutSpec(Rollout rollout) {
    this.rollout = rollout;
  }

  /**
   * What the new replicas run, such as {@code jar("app-2.jar")}. Its arguments, if it has any,
   * replace the target's, and its variables are added. The rest comes from the target.
   */
  public RolloutSpec to(TargetSpec version) {
    Target next = version.build();
    Key.of("stop", "rollout", "to")
        .require(
            next.equals(
                Target.of(next.artifact())
                    .with(Target::args, next.args())
                    .with(Target::env, next.env())),
            "takes only an artifact, args and env. State the rest on the target.");
    RolloutSpec spec =
        with(version().with(Rollout.Version::artifact, next.artifact())).adding(next.env());
    return next.args().isEmpty() ? spec : spec.args(next.args().toArray(String[]::new));
  }

  /** The new replicas' arguments, in place of the target's. */
  public RolloutSpec args(String... args) {
    return with(version().with(Rollout.Version::args, List.of(args)));
  }

  /** Adds an environment variable for the new replicas, or replaces the target's. */
  public RolloutSpec env(String name, String value) {
    return adding(Map.of(name, value));
  }

  /** How many more replicas there may be, if not a manifest's number or 1. */
  public RolloutSpec surge(int count) {
    return new RolloutSpec(rollout.with(Rollout::surge, count));
  }

  /** How many fewer may be ready, if not a manifest's number or 0. */
  public RolloutSpec unavailable(int count) {
    return new RolloutSpec(rollout.with(Rollout::unavailable, count));
  }

  Rollout build() {
    return rollout;
  }

  private RolloutSpec adding(Map<String, String> more) {
    Map<String, String> env = new LinkedHashMap<>(version().env());
    env.putAll(more);
    return with(version().with(Rollout.Version::env, env));
  }

  private Rollout.Version version() {
    return Objects.requireNonNullElse(rollout.to(), Records.blank(Rollout.Version.class));
  }

  private RolloutSpec with(Rollout.Version to) {
    return new RolloutSpec(rollout.with(Rollout::to, to));
  }
}
