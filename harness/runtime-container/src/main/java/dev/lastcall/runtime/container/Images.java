package dev.lastcall.runtime.container;

import com.github.dockerjava.api.command.InspectImageResponse;
import dev.lastcall.engine.artifact.ReleaseNotice;
import dev.lastcall.engine.runtime.JavaImages;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServerSpec;
import dev.lastcall.engine.runtime.Settings;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.testcontainers.images.RemoteDockerImage;
import org.testcontainers.utility.DockerImageName;
import org.testcontainers.utility.ImageNameSubstitutor;

/** Which images are used, and getting them. */
final class Images {
  static final Duration PULL = Duration.ofMinutes(15);

  /** How many later releases are looked for in an engine that may not pull. */
  private static final int LATER_RELEASES = 20;

  /** The scenario's image for a server, else the setting's, else the spec's own. */
  static String server(ServerSpec spec) {
    return Optional.ofNullable(spec.image())
        .or(() -> Settings.get("image." + spec.name()))
        .orElse(spec.defaultImage());
  }

  /** The image for classes of a release. If it cannot be had, a later one that the engine has. */
  static String javaFor(int release, Predicate<String> canBeHad) {
    Optional<String> forEvery = Settings.get("image.java");
    if (forEvery.isPresent()) {
      return forEvery.get();
    }
    for (int later = release; later <= release + LATER_RELEASES; later++) {
      if (canBeHad.test(JavaImages.of(later))) {
        ReleaseNotice.chosen(later);
        return JavaImages.of(later);
      }
    }
    throw new SetupException(
        "The target's classes need Java %s or later. The engine has no such image, and %s is never. Load %s, or name another with %s."
            .formatted(
                release,
                Settings.variable("pull"),
                JavaImages.of(release),
                Settings.variable("image.java." + release)));
  }

  static boolean canBeHad(DockerEngine engine, String name) {
    return mayPull() || present(engine, name).isPresent();
  }

  static boolean mayPull() {
    String pull = Settings.get("pull").orElse("missing");
    if (!Set.of("missing", "never").contains(pull)) {
      throw new SetupException(
          Settings.variable("pull") + " must be missing or never, not \"" + pull + "\".");
    }
    return pull.equals("missing");
  }

  /** The image from the engine, pulled first if it is missing and that is allowed. */
  static InspectImageResponse obtain(DockerEngine engine, String name) {
    return present(engine, name).orElseGet(() -> pull(engine, DockerImageName.parse(name)));
  }

  private static Optional<InspectImageResponse> present(DockerEngine engine, String name) {
    if (!name.matches("\\w[\\w./:@-]*") || name.contains("..")) {
      throw new SetupException("\"" + name + "\" is not the name of an image.");
    }
    DockerImageName parsed = DockerImageName.parse(name);
    // Testcontainers' settings may send the name to a company's mirror.
    return local(engine, name)
        .or(
            () ->
                local(
                    engine, ImageNameSubstitutor.instance().apply(parsed).asCanonicalNameString()));
  }

  static Optional<InspectImageResponse> local(DockerEngine engine, String name) {
    return engine.find("inspect the image " + name, engine.docker().inspectImageCmd(name)::exec);
  }

  private static InspectImageResponse pull(DockerEngine engine, DockerImageName image) {
    String name = image.asCanonicalNameString();
    if (!mayPull()) {
      throw new SetupException(
          "The engine does not have the image %s, and %s is never. Build or load it, or name another in the scenario or its Dockerfile. A default image is changed with a LASTCALL_IMAGE_ setting."
              .formatted(name, Settings.variable("pull")));
    }
    Future<String> pulled = Waiting.inBackground("pull", new RemoteDockerImage(image)::get);
    Duration step = Duration.ofSeconds(10);
    for (Duration spent = Duration.ZERO; spent.compareTo(PULL) < 0; spent = spent.plus(step)) {
      Runtimes.tell(
          "Pulling " + name + (spent.isZero() ? "" : ", " + Words.time(spent) + " so far"));
      Optional<InspectImageResponse> found =
          engine.await("pull " + name, step, pulled).flatMap(as -> local(engine, as));
      if (found.isPresent()) {
        return found.get();
      }
    }
    throw new SetupException("Docker could not pull " + name + " in " + Words.time(PULL) + ".");
  }
}
