package dev.lastcall.engine.run;

import dev.lastcall.engine.artifact.Commits;
import dev.lastcall.engine.log.Secrets;
import dev.lastcall.history.Build;
import dev.lastcall.history.Commit;
import dev.lastcall.history.Provenance;
import dev.lastcall.scenario.Credentials;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Setting;
import dev.lastcall.scenario.Target;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Describes the target's build and settings for its history. */
final class Builds {
  private static final String HIDDEN = "[hidden]";

  private Builds() {}

  /** With no commit, which takes a target and some reading. */
  static Build of(Scenario scenario) {
    return new Build(settings(scenario), null, null, null);
  }

  static Build withCommits(RunParts parts) {
    return of(parts.scenario)
        .with(Build::commit, parts.target.commit().orElse(null))
        .with(Build::checkout, Commits.ofCheckout(parts.scenario.file()).orElse(null));
  }

  static Build withNewCommit(Build build, @Nullable ReplicaSet replicas) {
    return replicas == null || replicas.replacements().isEmpty()
        ? build
        : build.with(
            Build::newCommit, replicas.replacements().get(0).parts.target.commit().orElse(null));
  }

  static Provenance redacted(Provenance provenance, Secrets secrets) {
    Build build = provenance.build();
    return build == null
        ? provenance
        : provenance.with(
            Provenance::build,
            new Build(
                build.settings().stream().map(secrets::redact).toList(),
                redacted(build.commit(), secrets),
                redacted(build.newCommit(), secrets),
                build.checkout()));
  }

  /** The id stays, even where a variable such as GIT_SHA holds it too. */
  private static @Nullable Commit redacted(@Nullable Commit commit, Secrets secrets) {
    return commit == null ? null : commit.with(Commit::source, secrets.redact(commit.source()));
  }

  private static List<String> settings(Scenario scenario) {
    List<String> old = settings(scenario.target());
    List<String> all = new ArrayList<>(old);
    scenario.versions().stream()
        .skip(1)
        .flatMap(next -> settings(next).stream())
        .filter(setting -> !old.contains(setting))
        .forEach(setting -> all.add("new replicas: " + setting));
    new TreeMap<>(scenario.dependencies())
        .forEach(
            (name, it) ->
                all.add(
                    "dependency %s: %s%s"
                        .formatted(name, it.kind(), it.image() == null ? "" : " " + it.image())));
    return all;
  }

  private static List<String> settings(Target target) {
    List<String> lines = new ArrayList<>();
    new TreeMap<>(target.env())
        .forEach((name, value) -> lines.add(name + "=" + shown(name, value)));
    if (!target.entrypoint().isEmpty()) {
      lines.add("entrypoint: " + shown(target.entrypoint()));
    }
    if (!target.args().isEmpty()) {
      lines.add("arguments: " + shown(target.args()));
    }
    if (target.java() != null) {
      lines.add("Java " + target.java());
    }
    if (target.memory() != null) {
      lines.add("memory limit: " + Words.decimal(target.memory() / 1048576.0, 1) + " MiB");
    }
    if (target.cpus() != null) {
      lines.add("CPU limit: " + Words.decimal(target.cpus(), 3));
    }
    if (!target.probe()) {
      lines.add("probe: off");
    }
    if (target.compose().isPresent()) {
      lines.add("and what its Compose file sets, which is not shown");
    }
    return lines;
  }

  private static String shown(List<String> words) {
    List<String> shown = new ArrayList<>();
    String option = "";
    for (String word : words) {
      String[] pair = word.split("=", 2);
      boolean named = pair.length == 2 && pair[0].matches("-[\\w.:+-]+") && option.isEmpty();
      boolean flag = word.matches("--[\\w.-]+(=.*)?");
      if (named || (flag && pair.length == 2)) {
        shown.add(pair[0] + "=" + shown(pair[0], pair[1]));
      } else {
        shown.add(shown(flag ? "" : option, word));
      }
      option = word.startsWith("-") && pair.length == 1 ? word : "";
    }
    return String.join(" ", shown);
  }

  /** A certificate goes to people who see no log, so what only may be a secret is hidden too. */
  private static String shown(String name, String value) {
    boolean onlyPlaceholders = Placeholders.fill(value, placeholder -> "").isEmpty();
    return !onlyPlaceholders && Credentials.mayBeIn(new Setting(name, value)) ? HIDDEN : value;
  }
}
