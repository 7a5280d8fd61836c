package dev.lastcall.files.read;

import static dev.lastcall.files.read.Manifest.find;
import static dev.lastcall.files.read.Manifest.items;

import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Target;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Reads a container's {@code env}. */
record ContainerEnv(Target target, Variables variables, SettingFilter filter, LeftOut leftOut) {

  /** The manifest's variables that may be applied, and over them the scenario's. */
  Map<String, String> read(Value container) {
    items(container, "envFrom")
        .forEach(
            source ->
                leftOut.add("envFrom " + sourceName(source), "its values are in the cluster"));
    Map<String, String> env = new LinkedHashMap<>();
    for (Value entry : items(container, "env").toList()) {
      String name = new Fields(entry, entry.entries()).get("name").text();
      Variables.Expanded value =
          find(entry, "value").map(variables::expand).orElse(new Variables.Expanded("", true));
      Optional<String> objection = objection(entry, name, value);
      objection.ifPresent(why -> leftOut.add("env " + name, why));
      variables.define(name, objection.isPresent() ? Variables.Expanded.LEFT_OUT : value);
      // Of two entries with one name, the last counts.
      env.compute(name, (same, earlier) -> objection.isPresent() ? null : variables.spell(value));
    }
    if (target.artifact() instanceof Artifact.Jar && env.containsKey("JAVA_OPTS")) {
      leftOut.add("env JAVA_OPTS", "it is set, but only a start script would pass it to the JVM");
    }
    env.putAll(target.env());
    return env;
  }

  private Optional<String> objection(Value entry, String name, Variables.Expanded value) {
    boolean fromCluster = find(entry, "valueFrom").isPresent();
    String stated = target.env().get(name);
    if (stated != null) {
      return Optional.of("the scenario sets it")
          .filter(why -> fromCluster || !stated.equals(variables.spell(value)));
    }
    return fromCluster ? Optional.of("valueFrom") : filter.objection(name, value);
  }

  private static String sourceName(Value source) {
    return find(source, "configMapRef", "name")
        .or(() -> find(source, "secretRef", "name"))
        .map(Value::text)
        .orElse("with no name");
  }
}
