package dev.lastcall.runtime.container;

import dev.lastcall.engine.runtime.Programs;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Removes what a killed harness could not. */
final class Leftovers {
  private static final List<String> LABELLED = List.of(Owner.LABEL);

  private Leftovers() {}

  /**
   * Starts a JVM that removes this harness's things once the harness is gone. Testcontainers' Ryuk
   * would do the same, but takes such orders from anyone, on a port that is open on every address.
   */
  static Process startSweeper(Engine engine, Owner self) {
    ProcessBuilder sweeper =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                Leftovers.class.getName(),
                engine.host(),
                self.label())
            .redirectErrorStream(true)
            .redirectOutput(Redirect.DISCARD);
    sweeper.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    return Programs.startDetached(sweeper);
  }

  /** The sweeper. Its input ends when the harness does. */
  public static void main(String[] args) throws IOException {
    System.in.readAllBytes();
    sweep(Discovery.connect(args[0]), args[1]::equals);
  }

  /** Removes everything whose owner's label is that of a harness that has ended. */
  static void sweep(Engine engine, Predicate<String> ended) {
    Predicate<Map<String, String>> orphan =
        labels -> labels != null && ended.test(labels.getOrDefault(Owner.LABEL, ""));
    // A container inherits its image's labels, but each of ours also sets its own.
    engine
        .get(
            "list containers",
            docker ->
                docker
                    .listContainersCmd()
                    .withShowAll(true)
                    .withLabelFilter(List.of(Owner.LABEL, Box.LABEL))
                    .exec())
        .stream()
        .filter(container -> orphan.test(container.getLabels()))
        .forEach(container -> Box.remove(engine, container.getId()));
    engine
        .get(
            "list networks",
            docker -> docker.listNetworksCmd().withFilter("label", LABELLED).exec())
        .stream()
        .filter(network -> orphan.test(network.getLabels()))
        .forEach(network -> Bridge.remove(engine, network.getId()));
    engine
        .get("list images", docker -> docker.listImagesCmd().withLabelFilter(Owner.LABEL).exec())
        .stream()
        .filter(image -> orphan.test(image.getLabels()))
        .forEach(image -> Builder.remove(engine, image.getId()));
  }
}
