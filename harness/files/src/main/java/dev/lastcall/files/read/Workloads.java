package dev.lastcall.files.read;

import static dev.lastcall.files.read.Manifest.find;
import static dev.lastcall.files.read.Manifest.items;

import dev.lastcall.scenario.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The objects of a manifest that describe a pod. */
final class Workloads {
  private final List<Value> objects;

  Workloads(List<Value> documents) {
    objects = documents.stream().flatMap(Workloads::unlisted).toList();
  }

  List<Manifest.Container> containers() {
    return objects.stream().flatMap(this::containers).toList();
  }

  /** For "ROLLOUT/NAME", the container's name under the workload that the Rollout refers to. */
  String resolve(String container) {
    for (Value object : objects) {
      Optional<Value> reference = reference(object);
      if (reference.isPresent() && container.startsWith(name(object) + "/")) {
        return reference.get().text() + container.substring(name(object).length());
      }
    }
    return container;
  }

  /** Refuses a Rollout whose pod is in another file, so that no other pod is taken for it. */
  void requireReferences() {
    for (Value reference : objects.stream().flatMap(it -> reference(it).stream()).toList()) {
      if (objects.stream()
          .noneMatch(
              it ->
                  name(it).equals(reference.text())
                      && reference(it).isEmpty()
                      && pod(it).isPresent())) {
        throw reference.error(
            "the Rollout takes its pod from "
                + Spelling.quote(reference.text())
                + ", which is not in this file. Add it, or name its file in stop.kubernetes.");
      }
    }
  }

  private Stream<Manifest.Container> containers(Value object) {
    return pod(object).filter(pod -> reference(object).isEmpty()).stream()
        .flatMap(
            pod ->
                items(pod, "containers")
                    .map(
                        spec ->
                            new Manifest.Container(
                                name(object), pod, spec, isKnative(object), namesBeside(object))));
  }

  private Set<String> namesBeside(Value workload) {
    return objects.stream()
        .map(Workloads::name)
        .filter(name -> !name.equals(name(workload)))
        .collect(Collectors.toSet());
  }

  private static Stream<Value> unlisted(Value object) {
    if (!object.isMap()) {
      return Stream.empty();
    }
    return kind(object).endsWith("List")
        ? items(object, "items").flatMap(Workloads::unlisted)
        : Stream.of(object);
  }

  private static Optional<Value> pod(Value object) {
    return switch (kind(object)) {
      case "Pod" -> find(object, "spec");
      case "PodTemplate" -> find(object, "template", "spec");
      case "CronJob" -> find(object, "spec", "jobTemplate", "spec", "template", "spec");
      case "Deployment",
          "StatefulSet",
          "DaemonSet",
          "Job",
          "ReplicaSet",
          "ReplicationController",
          "Rollout",
          "DeploymentConfig" ->
          find(object, "spec", "template", "spec");
      case "Service" ->
          isKnative(object) ? find(object, "spec", "template", "spec") : Optional.empty();
      default -> Optional.empty();
    };
  }

  private static Optional<Value> reference(Value object) {
    return kind(object).equals("Rollout")
        ? find(object, "spec", "workloadRef", "name")
        : Optional.empty();
  }

  private static boolean isKnative(Value object) {
    return find(object, "apiVersion")
        .filter(it -> it.text().startsWith("serving.knative.dev/"))
        .isPresent();
  }

  private static String kind(Value object) {
    return find(object, "kind").map(Value::text).orElse("");
  }

  private static String name(Value object) {
    return find(object, "metadata", "name").map(Value::text).orElse(kind(object));
  }
}
