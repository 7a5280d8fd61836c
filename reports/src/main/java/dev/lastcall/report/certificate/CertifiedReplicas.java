package dev.lastcall.report.certificate;

import dev.lastcall.history.History;
import dev.lastcall.history.Life;
import dev.lastcall.history.Plan;
import dev.lastcall.scenario.Words;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The replicas that a scenario's runs had.
 *
 * @param rollout null if none was replaced
 */
public record CertifiedReplicas(int count, @Nullable Rollout rollout) {

  /** What the new replicas ran, and how they took over. */
  public record Rollout(String artifact, String digest, int surge, int unavailable) {}

  /** Null if the target had one life at a time. */
  public static @Nullable CertifiedReplicas of(History history) {
    Plan.Replicas replicas = history.plan().replicas();
    if (replicas == null) {
      return null;
    }
    Plan.Rollout plan = replicas.rollout();
    int last = history.lives().size() - 1;
    if (plan == null || !history.isReplacement(last)) {
      return new CertifiedReplicas(replicas.count(), null);
    }
    String artifact = Objects.requireNonNullElse(plan.version(), history.provenance().artifact());
    Life newest = history.lives().get(last);
    return new CertifiedReplicas(
        replicas.count(),
        new Rollout(artifact, newest.artifact(), plan.surge(), plan.unavailable()));
  }

  String claim() {
    String replicas = Words.count(count, "replica");
    return rollout == null
        ? "Each run had " + replicas + ", and none was replaced, so a rollout is untested."
        : "Each run replaced %s with %s, by surge %s and unavailable %s. Times to exit are those of each run's longest stop under load."
            .formatted(replicas, rollout.artifact, rollout.surge, rollout.unavailable);
  }
}
