package dev.lastcall.files.write;

import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Target;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Spells {@code target} and {@code dependencies}. */
final class TargetEntries {
  private TargetEntries() {}

  static Entries target(Target target, Destination to) {
    Entries ready =
        new Entries()
            .put("path", target.ready().path())
            .put("port", target.ready().port())
            .unless(Map.of(), "headers", target.ready().headers())
            .unless(false, "https", target.ready().https())
            .unless(false, "redirects", target.ready().redirects());
    return artifact(target.artifact(), to)
        .unless(List.of(), "entrypoint", target.entrypoint())
        .unless(List.of(), "args", target.args())
        .put("port", target.port())
        .put("ready", ready.values().isEmpty() ? null : ready.orJust("path"))
        .put("java", target.java())
        .put("memory", target.memory(), Spelled::memory)
        .put("cpus", target.cpus(), Spelled::number)
        .unless(true, "probe", target.probe())
        .unless(Target.DEFAULT_STARTUP, "startup", target.startup(), Spelled::time)
        .unless(Map.of(), "env", target.env());
  }

  static Map<String, Entries> dependencies(Map<String, Dependency> dependencies, Destination to) {
    Map<String, Entries> entries = new LinkedHashMap<>();
    dependencies.forEach((name, dependency) -> entries.put(name, dependency(name, dependency, to)));
    return entries;
  }

  private static Entries artifact(Artifact artifact, Destination to) {
    if (artifact instanceof Artifact.Jar jar) {
      return Entries.of("jar", to.relative(jar.file()));
    }
    if (artifact instanceof Artifact.Image image) {
      return Entries.of("image", image.name());
    }
    if (artifact instanceof Artifact.Dockerfile dockerfile) {
      return Entries.of("dockerfile", to.relative(dockerfile.file()));
    }
    Artifact.Command command = (Artifact.Command) artifact;
    return Entries.of("command", command.words())
        .unless(".", "folder", to.relative(command.folder()));
  }

  private static Entries dependency(String name, Dependency dependency, Destination to) {
    if (dependency instanceof Dependency.Postgres postgres) {
      List<String> init = postgres.init().stream().map(to::relative).toList();
      return Entries.of(
          "postgres",
          new Entries()
              .unless(List.of(), "init", init.size() == 1 ? init.get(0) : init)
              .put("image", postgres.image()));
    }
    if (dependency instanceof Dependency.Http http) {
      return Entries.of(
          "http",
          new Entries().put("stubs", http.stubs(), to::relative).put("image", http.image()));
    }
    if (dependency instanceof Dependency.Image image) {
      return Entries.of(
          "image",
          Entries.of("name", image.name())
              .put("port", image.port())
              .unless(Map.of(), "env", image.env())
              .unless(List.of(), "args", image.args()));
    }
    throw new SetupException(
        "The dependency " + name + " is a running container, which a scenario file cannot name.");
  }
}
