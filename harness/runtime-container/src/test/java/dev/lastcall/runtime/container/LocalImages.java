package dev.lastcall.runtime.container;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.command.InspectContainerResponse;
import dev.lastcall.engine.runtime.Settings;
import dev.lastcall.engine.runtime.Show;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Images and engine state for the tests. */
final class LocalImages {
  private LocalImages() {}

  static String redis() {
    return Settings.get("image.redis").orElse("redis:7-alpine");
  }

  static String noShell() {
    return Settings.get("image.java.noshell").orElse("gcr.io/distroless/java17-debian12:nonroot");
  }

  /** A Dockerfile for the puppet, which starts with these lines. */
  static Path dockerfile(Path folder, String lines) throws IOException {
    Show.jar(folder);
    return Files.writeString(
        folder.resolve("Dockerfile"),
        lines + "\nCOPY *.jar /app.jar\nENTRYPOINT [\"java\", \"-jar\", \"/app.jar\"]\n");
  }

  static boolean onPodman() {
    return ContainerProvider.engine()
        .docker()
        .versionCmd()
        .exec()
        .getRawValues()
        .toString()
        .contains("Podman");
  }

  /** The images, tagged or not, whose environment has this NAME=value. */
  static List<String> layersWith(String variable) {
    DockerEngine engine = ContainerProvider.engine();
    return engine.docker().listImagesCmd().withShowAll(true).exec().stream()
        .flatMap(image -> Images.local(engine, image.getId()).stream())
        .filter(image -> Arrays.toString(image.getConfig().getEnv()).contains(variable))
        .map(image -> image.getId())
        .toList();
  }

  /** The containers of the harness with this process id. */
  static List<InspectContainerResponse> containers(long pid) {
    DockerEngine engine = ContainerProvider.engine();
    return engine
        .docker()
        .listContainersCmd()
        .withShowAll(true)
        .withLabelFilter(List.of(Owner.LABEL))
        .exec()
        .stream()
        .filter(container -> owns(pid, container.getLabels()))
        .flatMap(
            container ->
                engine
                    .find("inspect", engine.docker().inspectContainerCmd(container.getId())::exec)
                    .stream())
        .toList();
  }

  /** The kinds of thing that the harness with this process id has in the engine. */
  static Set<String> belongings(long pid) {
    DockerClient docker = ContainerProvider.engine().docker();
    return Map.of(
            "containers", !containers(pid).isEmpty(),
            "network",
                docker.listNetworksCmd().exec().stream()
                    .anyMatch(network -> owns(pid, network.getLabels())),
            "image",
                docker.listImagesCmd().exec().stream()
                    .anyMatch(image -> owns(pid, image.getLabels())))
        .entrySet()
        .stream()
        .filter(Map.Entry::getValue)
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  private static boolean owns(long pid, Map<String, String> labels) {
    return labels != null
        && labels.getOrDefault(Owner.LABEL, "").startsWith(Owner.self().place() + "-" + pid + "-");
  }
}
