package dev.lastcall.files.manifest;

import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Credentials;
import dev.lastcall.scenario.Setting;
import dev.lastcall.scenario.Target;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A container of a manifest, as a first scenario is drafted from it.
 *
 * @param name as {@code stop.container} takes it
 * @param withheld the variables that a run leaves out as secrets, or as values of the cluster's
 */
public record PodContainer(
    String name,
    String image,
    Map<String, String> env,
    Set<String> withheld,
    List<String> command,
    List<Integer> ports,
    boolean hasReadiness) {

  /** Every container of every pod in the file. */
  public static List<PodContainer> in(Path manifest) {
    return Manifest.objects(manifest).containers().stream().map(PodContainer::of).toList();
  }

  private static PodContainer of(Manifest.Container container) {
    YamlValue spec = container.spec();
    Map<String, String> env = new LinkedHashMap<>();
    Set<String> withheld = new LinkedHashSet<>();
    for (YamlValue entry : spec.itemsAt("env")) {
      Setting setting =
          new Setting(entry.textAt("name"), entry.find("value").map(YamlValue::literal).orElse(""));
      env.put(setting.name(), setting.value());
      // The kind of database is still to be read from a URL that holds a password.
      if (entry.find("valueFrom").isPresent()
          || (Credentials.mayBeIn(setting) && !setting.value().contains("://"))) {
        withheld.add(setting.name());
      }
    }
    Target plain = Target.of(new Artifact.Image(container.image()));
    return new PodContainer(
        container.fullName(),
        container.image(),
        env,
        withheld,
        Stream.of("command", "args")
            .flatMap(key -> spec.itemsAt(key).stream())
            .map(YamlValue::literal)
            .toList(),
        Stream.ofNullable(new ContainerPorts(spec, plain, false).main()).toList(),
        spec.find("readinessProbe", "httpGet").isPresent());
  }
}
