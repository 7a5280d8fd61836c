package dev.lastcall.engine.run;

import dev.lastcall.engine.log.Secrets;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Target;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Fills in {@code ${env:NAME}} where it is needed before anything runs: in images and their
 * settings. Also tells the secrets what else must be kept out of reports.
 */
final class CallerValues {
  static final String PREFIX = "env:";

  private final Secrets secrets;

  private CallerValues(Secrets secrets) {
    this.secrets = secrets;
  }

  static Scenario fillNames(Scenario scenario, Secrets secrets) {
    CallerValues values = new CallerValues(secrets);
    Map<String, Dependency> dependencies = new LinkedHashMap<>();
    scenario
        .dependencies()
        .forEach((name, dependency) -> dependencies.put(name, values.fill(dependency)));
    return scenario
        .withTarget(values.fill(scenario.target()))
        .with(Scenario::dependencies, dependencies);
  }

  private Target fill(Target target) {
    return target.artifact() instanceof Artifact.Image image
        ? target.with(Target::artifact, new Artifact.Image(fill(image.name())))
        : target;
  }

  private Dependency fill(Dependency dependency) {
    if (dependency instanceof Dependency.Postgres postgres && postgres.image() != null) {
      return new Dependency.Postgres(postgres.init(), fill(postgres.image()));
    }
    if (dependency instanceof Dependency.Http http && http.image() != null) {
      return new Dependency.Http(http.stubs(), fill(http.image()));
    }
    if (dependency instanceof Dependency.Image image) {
      Map<String, String> env = new LinkedHashMap<>();
      image.env().forEach((name, text) -> env.put(name, fill(text)));
      return new Dependency.Image(
          fill(image.name()), image.port(), env, image.args().stream().map(this::fill).toList());
    }
    return dependency;
  }

  private String fill(String text) {
    return Placeholders.fill(text, name -> secrets.value(name.substring(PREFIX.length())));
  }
}
