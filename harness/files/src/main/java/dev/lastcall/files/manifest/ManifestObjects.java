package dev.lastcall.files.manifest;

import dev.lastcall.files.manifest.Manifest.Container;
import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The objects of a manifest that describe a pod. */
final class ManifestObjects {
  private final List<YamlValue> objects;

  ManifestObjects(List<YamlValue> documents) {
    objects = documents.stream().flatMap(ManifestObjects::unlisted).toList();
  }

  List<Container> containers() {
    List<Container> all = new ArrayList<>();
    for (YamlValue object : objects) {
      YamlValue pod = pod(object).orElse(null);
      if (pod != null && reference(object).isEmpty()) {
        for (YamlValue spec : pod.itemsAt("containers")) {
          all.add(
              new Container(
                  name(object),
                  pod,
                  spec,
                  isKnative(object),
                  namesBeside(object),
                  controller(object)));
        }
      }
    }
    return all;
  }

  /** For "ROLLOUT/NAME", the container's name under the workload that the Rollout refers to. */
  String resolve(String container) {
    for (YamlValue object : objects) {
      Optional<YamlValue> reference = reference(object);
      if (reference.isPresent() && container.startsWith(name(object) + "/")) {
        return reference.get().text() + container.substring(name(object).length());
      }
    }
    return container;
  }

  /** Refuses a Rollout whose pod is in another file, so that no other pod is taken for it. */
  void requireReferences() {
    for (YamlValue reference : objects.stream().flatMap(it -> reference(it).stream()).toList()) {
      Stream<YamlValue> named = objects.stream().filter(it -> name(it).equals(reference.text()));
      if (named.noneMatch(it -> reference(it).isEmpty() && pod(it).isPresent())) {
        throw reference.error(
            String.format(
                "the Rollout takes its pod from %s, which is not in this file. Add it, or name its"
                    + " file in stop.kubernetes.",
                Spelling.quote(reference.text())));
      }
    }
  }

  /** An Argo Rollout takes the place of the workload that it refers to. */
  private YamlValue controller(YamlValue workload) {
    return objects.stream()
        .filter(it -> reference(it).filter(to -> to.text().equals(name(workload))).isPresent())
        .findFirst()
        .orElse(workload);
  }

  private Set<String> namesBeside(YamlValue workload) {
    return objects.stream()
        .map(ManifestObjects::name)
        .filter(name -> !name.equals(name(workload)))
        .collect(Collectors.toSet());
  }

  private static Stream<YamlValue> unlisted(YamlValue object) {
    if (!object.isMap()) {
      return Stream.empty();
    }
    return kind(object).endsWith("List")
        ? object.itemsAt("items").stream().flatMap(ManifestObjects::unlisted)
        : Stream.of(object);
  }

  private static Optional<YamlValue> pod(YamlValue object) {
    return switch (kind(object)) {
      case "Pod" -> object.find("spec");
      case "PodTemplate" -> object.find("template", "spec");
      case "CronJob" -> object.find("spec", "jobTemplate", "spec", "template", "spec");
      case "Deployment",
          "StatefulSet",
          "DaemonSet",
          "Job",
          "ReplicaSet",
          "ReplicationController",
          "Rollout",
          "DeploymentConfig" ->
          object.find("spec", "template", "spec");
      case "Service" ->
          isKnative(object) ? object.find("spec", "template", "spec") : Optional.empty();
      default -> Optional.empty();
    };
  }

  private static Optional<YamlValue> reference(YamlValue object) {
    return kind(object).equals("Rollout")
        ? object.find("spec", "workloadRef", "name")
        : Optional.empty();
  }

  private static boolean isKnative(YamlValue object) {
    return object.textAt("apiVersion").startsWith("serving.knative.dev/");
  }

  private static String kind(YamlValue object) {
    return object.textAt("kind");
  }

  private static String name(YamlValue object) {
    return object.find("metadata", "name").map(YamlValue::text).orElse(kind(object));
  }
}
