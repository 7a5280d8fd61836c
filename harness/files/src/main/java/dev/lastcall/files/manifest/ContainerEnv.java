package dev.lastcall.files.manifest;

import dev.lastcall.files.yaml.YamlMap;
import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Target;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Reads a container's {@code env}. */
record ContainerEnv(Target target, PodVariables variables, SettingFilter filter, LeftOut leftOut) {

  /** The manifest's variables that may be applied, and over them the scenario's. */
  Map<String, String> read(YamlValue container) {
    for (YamlValue source : container.itemsAt("envFrom")) {
      leftOut.add("envFrom " + sourceName(source), "its values are in the cluster");
    }
    Map<String, String> env = new LinkedHashMap<>();
    for (YamlValue entry : container.itemsAt("env")) {
      String name = new YamlMap(entry, entry.entries()).get("name").text();
      PodVariables.Expanded value =
          entry.find("value").map(variables::expand).orElse(new PodVariables.Expanded("", true));
      Optional<String> objection = objection(entry, name, value);
      objection.ifPresent(why -> leftOut.add("env " + name, why));
      variables.define(name, objection.isPresent() ? PodVariables.Expanded.LEFT_OUT : value);
      // Of two entries with one name, the last counts.
      env.compute(name, (same, earlier) -> objection.isPresent() ? null : variables.spell(value));
    }
    if (target.artifact() instanceof Artifact.Jar && env.containsKey("JAVA_OPTS")) {
      leftOut.add("env JAVA_OPTS", "it is set, but only a start script would pass it to the JVM");
    }
    env.putAll(target.env());
    return env;
  }

  private Optional<String> objection(YamlValue entry, String name, PodVariables.Expanded value) {
    boolean fromCluster = entry.find("valueFrom").isPresent();
    String stated = target.env().get(name);
    if (stated != null) {
      return Optional.of("the scenario sets it")
          .filter(why -> fromCluster || !stated.equals(variables.spell(value)));
    }
    return fromCluster ? Optional.of("valueFrom") : filter.objection(name, value);
  }

  private static String sourceName(YamlValue source) {
    return source
        .find("configMapRef", "name")
        .or(() -> source.find("secretRef", "name"))
        .map(YamlValue::text)
        .orElse("with no name");
  }
}
