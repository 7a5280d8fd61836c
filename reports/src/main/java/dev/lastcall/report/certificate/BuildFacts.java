package dev.lastcall.report.certificate;

import dev.lastcall.history.Commit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The facts that name what a scenario's runs tested. */
final class BuildFacts {
  private BuildFacts() {}

  static List<Fact> of(CertifiedScenario scenario) {
    List<Fact> facts = new ArrayList<>();
    facts.add(Fact.of("Artifact", scenario.artifact() + ", " + scenario.digest()));
    facts.add(Fact.of("Commit", stated(scenario.build().commit())));
    CertifiedReplicas.Rollout rollout = scenario.rollout();
    if (rollout != null) {
      facts.add(Fact.of("Rolled out to", rollout.artifact() + ", " + rollout.digest()));
      facts.add(Fact.of("Its commit", stated(scenario.build().newCommit())));
    }
    facts.add(new Fact("Scenario's checkout", checkouts(scenario.checkouts())));
    return facts;
  }

  private static String stated(@Nullable Commit commit) {
    return commit == null
        ? "Not known: none was read from the artifact."
        : "%s%s. Read from %s.".formatted(commit.id(), changes(commit), commit.source());
  }

  private static List<String> checkouts(List<@Nullable Commit> checkouts) {
    if (checkouts.stream().allMatch(Objects::isNull)) {
      return List.of("Not known.");
    }
    List<String> lines = new ArrayList<>();
    if (checkouts.size() > 1) {
      lines.add("It was not the same for all runs.");
    }
    checkouts.forEach(it -> lines.add(it == null ? "Not known." : it.id() + changes(it) + "."));
    lines.add("Nothing shows that the artifact was built from it.");
    return lines;
  }

  private static String changes(Commit commit) {
    Boolean dirty = commit.dirty();
    if (dirty == null) {
      return ", with or without uncommitted changes";
    }
    return dirty ? ", with uncommitted changes" : ", with no change to a tracked file";
  }
}
