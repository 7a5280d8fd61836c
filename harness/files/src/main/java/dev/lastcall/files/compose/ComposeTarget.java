package dev.lastcall.files.compose;

import static java.util.Objects.requireNonNull;

import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.ComposeProject;
import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.RuleException;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.ScenarioRules;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Spelling;
import dev.lastcall.scenario.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Gives a scenario whose target is a Compose service all that the Compose files say. */
public final class ComposeTarget {
  private static final Duration USUAL_GRACE = Duration.ofSeconds(10);
  private static final Key KEY = Key.of("target", "compose");

  private final Scenario scenario;
  private final Artifact.Compose chosen;
  private final ComposeSources sources;
  private final ComposeFile file;

  private ComposeTarget(Scenario scenario, Artifact.Compose chosen) {
    this.scenario = scenario;
    this.chosen = chosen;
    KEY.then("file").require(!chosen.file().isEmpty(), "names no file.");
    try {
      sources = new ComposeSources(chosen.file(), chosen.envFile());
      file = withTarget(ComposeFile.read(sources, chosen.profiles()));
    } catch (RuleException e) {
      throw e;
    } catch (SetupException e) {
      throw KEY.then("file").broken(String.valueOf(e.getMessage()));
    }
  }

  /**
   * The scenario with the other services as dependencies, and with the target's port and limits.
   * What it states itself wins. A scenario with another kind of target comes back as it is.
   *
   * @throws RuleException if the files cannot be used
   */
  public static Scenario addTo(Scenario scenario) {
    return scenario.target().artifact() instanceof Artifact.Compose compose
        ? new ComposeTarget(scenario, compose).completed()
        : scenario;
  }

  /** Naming a service turns its profile on, as it does for {@code docker compose up}. */
  private ComposeFile withTarget(ComposeFile active) {
    if (active.services.containsKey(chosen.service())
        && active.services.keySet().containsAll(chosen.without())) {
      return active;
    }
    ComposeFile whole = ComposeFile.read(sources, ComposeFile.EVERY_PROFILE);
    requireService(KEY.then("service"), chosen.service(), whole);
    chosen.without().forEach(name -> requireService(KEY.then("without"), name, whole));
    List<String> own = whole.model.at("services", chosen.service(), "profiles").words();
    return active.services.containsKey(chosen.service())
        ? active
        : ComposeFile.read(
            sources, Stream.concat(chosen.profiles().stream(), own.stream().limit(1)).toList());
  }

  private void requireService(Key key, String name, ComposeFile whole) {
    Set<String> names = whole.services.keySet();
    key.require(
        names.contains(name),
        "%s has no service %s. %sIt has %s."
            .formatted(
                sources.title(),
                Spelling.quote(name),
                Spelling.nearest(name, names).map(it -> "Did you mean " + it + "? ").orElse(""),
                names.isEmpty() ? "none" : String.join(", ", names)));
  }

  private Scenario completed() {
    String name = chosen.service();
    KEY.then("without").require(!chosen.without().contains(name), "cannot hold the target.");
    Key.of("dependencies", name)
        .require(
            !scenario.dependencies().containsKey(name), "is the target, which nothing replaces.");
    ComposeService declared = requireNonNull(file.services.get(name));
    ComposeProject project = project();
    Map<String, Dependency> dependencies = new LinkedHashMap<>(scenario.dependencies());
    project.others().forEach(service -> dependencies.putIfAbsent(service.name(), service));
    Target own = scenario.target();
    Integer port = declared.ports().isEmpty() ? null : declared.ports().get(0);
    return scenario
        .with(Scenario::dependencies, dependencies)
        .withTarget(
            own.with(Target::artifact, chosen.with(Artifact.Compose::project, project))
                .with(Target::port, own.port() == null ? port : own.port())
                .with(
                    Target::memory,
                    own.memory() == null ? declared.allowance().memory() : own.memory())
                .with(Target::cpus, own.cpus() == null ? declared.allowance().cpus() : own.cpus()));
  }

  private ComposeProject project() {
    List<ComposeService> kept = new ArrayList<>(file.services.values());
    kept.removeIf(service -> chosen.without().contains(service.name()));
    kept.stream().filter(service -> starts(service.name())).forEach(this::requireStartable);
    Map<String, ComposeService> wired = ServiceWiring.of(kept, file.notHonored, this::starts);
    ComposeService target = requireNonNull(wired.remove(chosen.service()));
    Duration grace = file.model.at("services", target.name(), "stop_grace_period").time();
    ComposeSecrets secrets = new ComposeSecrets(kept, sources);
    List<ComposeService> all = List.copyOf(wired.values());
    // The harness logs in to a database before the target starts.
    wired.replaceAll(
        (name, it) ->
            ComposeProject.follows(it, target, all) ? it.with(ComposeService::database, null) : it);
    return new ComposeProject(
        target,
        List.copyOf(wired.values()),
        grace == null ? USUAL_GRACE : Duration.ofMillis(Math.max(1, grace.toMillis())),
        Stream.concat(unlistedOverride().stream(), file.notHonored.phrases(this::starts).stream())
            .toList(),
        sources.all(),
        secrets.certain,
        secrets.unwritten);
  }

  private boolean starts(String service) {
    return !chosen.without().contains(service) && !scenario.dependencies().containsKey(service);
  }

  private void requireStartable(ComposeService service) {
    String advice =
        service.name().equals(chosen.service())
            ? ""
            : " List it under target.compose.without, or replace it under dependencies.";
    if (service.source() instanceof ComposeService.Built built) {
      KEY.require(
          Files.isDirectory(built.context()) && Files.isRegularFile(built.dockerfile()),
          "the build of %s needs a local folder with a Dockerfile in a file of its own.%s"
              .formatted(service.name(), advice));
    } else {
      KEY.require(
          ScenarioRules.isImageName(((ComposeService.Named) service.source()).image()),
          service.name() + " names no image and no build." + advice);
    }
    KEY.require(
        service.dependsOn().get(chosen.service()) != ComposeService.Condition.COMPLETED,
        service.name() + " waits for the target to complete, so it could never start." + advice);
  }

  /** Compose reads it by itself only when no file is named. */
  private Optional<String> unlistedOverride() {
    String first = sources.named().get(0).toString();
    return Stream.of(".override.yaml", ".override.yml")
        .map(end -> Path.of(first.replaceFirst("\\.ya?ml$", "") + end))
        .filter(override -> Files.exists(override) && !sources.named().contains(override))
        .map(override -> override.getFileName() + " (it is not listed under target.compose.file)")
        .findFirst();
  }
}
