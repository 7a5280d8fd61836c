package dev.lastcall.files.manifest;

import dev.lastcall.files.yaml.SourceFile;
import dev.lastcall.files.yaml.Yaml;
import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Spelling;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the target's container in a Kubernetes manifest. */
final class Manifest {
  private static final Pattern HELM =
      Pattern.compile(
          "(?m)^[^#\\n]{0,500}?(\\{\\{)[^}\\n]{0,200}?(\\.Values|\\.Release|\\.Chart|include \")");

  /**
   * A container, the spec of its pod, and the name of the object that holds them.
   *
   * @param neighbours the names of the manifest's objects, other than this workload's
   * @param controller the object that says how many pods there are, and how they are replaced
   */
  record Container(
      String workload,
      YamlValue pod,
      YamlValue spec,
      boolean knative,
      Set<String> neighbours,
      YamlValue controller) {
    String name() {
      return spec.find("name").map(YamlValue::text).orElse(knative ? "user-container" : "");
    }

    String fullName() {
      return workload + "/" + name();
    }

    String image() {
      return spec.textAt("image");
    }
  }

  static ManifestObjects objects(Path path) {
    SourceFile file = SourceFile.read(path);
    Matcher helm = HELM.matcher(file.text());
    if (file.text().contains("{{") && helm.find()) {
      throw file.errorAt(
          helm.start(1),
          "this is a Helm template. Render it with `helm template`, and name the result in"
              + " stop.kubernetes.");
    }
    return new ManifestObjects(Yaml.documents(file));
  }

  static Container container(Path path, @Nullable String name, Artifact artifact) {
    ManifestObjects workloads = objects(path);
    List<Container> all = workloads.containers();
    List<Container> picked =
        name == null ? withImage(all, artifact) : named(all, workloads.resolve(name));
    if (picked.isEmpty()) {
      workloads.requireReferences();
    }
    if (all.isEmpty()) {
      throw new SetupException(
          path
              + " holds no container: stop.kubernetes needs a Deployment, StatefulSet, DaemonSet,"
              + " Job, CronJob, Pod, Argo Rollout or Knative Service.");
    }
    List<Container> chosen = name == null && picked.isEmpty() ? all : picked;
    if (chosen.size() == 1) {
      return chosen.get(0);
    }
    if (name != null && chosen.isEmpty()) {
      throw new SetupException(
          "stop.container: %s has no container %s. %s"
              .formatted(path, Spelling.quote(name), Spelling.advice(name, choices(all))));
    }
    throw new SetupException(
        "%s has several containers that could be the target. Set stop.container to one of: %s."
            .formatted(path, String.join(", ", choices(all))));
  }

  private static List<Container> named(List<Container> all, String name) {
    return all.stream().filter(it -> it.name().equals(name) || it.fullName().equals(name)).toList();
  }

  /** A test's image seldom has the tag or the registry of the deployed one. */
  private static List<Container> withImage(List<Container> all, Artifact artifact) {
    if (artifact instanceof Artifact.Image image) {
      for (String ignored : List.of("^$", "[:@][^/]*$", "^.*/|[:@][^/]*$")) {
        String wanted = image.name().replaceAll(ignored, "");
        List<Container> same =
            all.stream().filter(it -> it.image().replaceAll(ignored, "").equals(wanted)).toList();
        if (!same.isEmpty()) {
          return same;
        }
      }
    }
    return List.of();
  }

  private static List<String> choices(List<Container> all) {
    return all.stream()
        .map(it -> named(all, it.name()).size() == 1 ? it.name() : it.fullName())
        .toList();
  }
}
