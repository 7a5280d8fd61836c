package dev.lastcall.runtime.container;

import com.github.dockerjava.api.DockerClient;
import dev.lastcall.engine.runtime.Programs;
import dev.lastcall.engine.runtime.Resources;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Removes what a killed harness could not. */
final class Leftovers {
  private static final List<String> LABELLED = List.of(Owner.LABEL);

  /**
   * Starts a JVM that removes this harness's things once the harness is gone, even without Ryuk.
   */
  static void startSweeper(DockerEngine engine, Owner self, Resources until) {
    ProcessBuilder sweeper =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                Leftovers.class.getName(),
                self.label())
            .redirectErrorStream(true)
            .redirectOutput(Redirect.DISCARD);
    sweeper.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    sweeper.environment().put("DOCKER_HOST", engine.host());
    // Closing its input, as Process.destroy does, would set it to work.
    until.add(Programs.startDetached(sweeper), started -> started.toHandle().destroyForcibly());
  }

  /** The sweeper. Its input ends when the harness does. */
  public static void main(String[] args) throws IOException {
    System.in.readAllBytes();
    sweep(EngineDiscovery.find(), args[0]::equals);
  }

  /** Removes everything whose owner's label is that of a harness that has ended. */
  static void sweep(DockerEngine engine, Predicate<String> ended) {
    Predicate<Map<String, String>> orphan =
        labels -> labels != null && ended.test(labels.getOrDefault(Owner.LABEL, ""));
    DockerClient docker = engine.docker();
    // A container inherits its image's labels, but each of ours also sets its own.
    var containers =
        docker
            .listContainersCmd()
            .withShowAll(true)
            .withLabelFilter(List.of(Owner.LABEL, ManagedContainer.LABEL));
    engine.get("list containers", containers).stream()
        .filter(container -> orphan.test(container.getLabels()))
        .forEach(left -> new ContainerCalls(engine, left.getId(), "a container").remove());
    engine.get("list networks", docker.listNetworksCmd().withFilter("label", LABELLED)).stream()
        .filter(network -> orphan.test(network.getLabels()))
        .forEach(network -> removeNetwork(engine, network.getId()));
    var volumes = docker.listVolumesCmd().withFilter("label", LABELLED);
    Stream.ofNullable(engine.get("list volumes", volumes).getVolumes())
        .flatMap(List::stream)
        .filter(volume -> orphan.test(volume.getLabels()))
        .forEach(volume -> removeVolume(engine, volume.getName()));
    engine.get("list images", docker.listImagesCmd().withLabelFilter(Owner.LABEL)).stream()
        .filter(image -> orphan.test(image.getLabels()))
        .forEach(image -> ImageBuilder.remove(engine, image.getId()));
  }

  static void removeVolume(DockerEngine engine, String name) {
    engine.runIfThere("remove a volume", engine.docker().removeVolumeCmd(name));
  }

  private static void removeNetwork(DockerEngine engine, String id) {
    engine
        .find("inspect a network", engine.docker().inspectNetworkCmd().withNetworkId(id)::exec)
        .stream()
        .flatMap(network -> network.getContainers().keySet().stream())
        .forEach(guest -> Networks.disconnect(engine, id, guest));
    engine.runIfThere("remove a network", engine.docker().removeNetworkCmd(id));
  }
}
