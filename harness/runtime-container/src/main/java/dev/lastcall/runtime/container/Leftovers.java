package dev.lastcall.runtime.container;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.utility.ResourceReaper;

/** Removes what a killed harness could not. */
final class Leftovers {
  private static final List<String> LABELLED = List.of(Owner.LABEL);

  private Leftovers() {}

  /** Removes what belongs to harnesses that have ended, and nothing of a live one. */
  static void sweep(Engine engine, Owner self) {
    Predicate<Map<String, String>> orphan =
        labels -> labels != null && self.outlived(labels.getOrDefault(Owner.LABEL, ""));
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

  /**
   * Asks Testcontainers' reaper, unless it is off, to remove this harness's things as soon as the
   * harness ends. Its stand-in is never used: a shutdown hook, which would race the runner's.
   */
  @SuppressWarnings("deprecation") // Testcontainers has no other way to register a label.
  static void tellRyuk(Owner self) {
    if (!Boolean.parseBoolean(System.getenv("TESTCONTAINERS_RYUK_DISABLED")) && Images.mayPull()) {
      DockerClientFactory.instance().client();
      ResourceReaper.instance().registerLabelsFilterForCleanup(self.labels());
    }
  }
}
