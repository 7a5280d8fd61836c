package dev.lastcall.runtime.container;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.command.InspectImageResponse;
import com.github.dockerjava.api.model.PullResponseItem;
import com.github.dockerjava.api.model.ResponseItem;
import dev.lastcall.engine.runtime.Settings;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.SetupException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.testcontainers.utility.DockerImageName;
import org.testcontainers.utility.ImageNameSubstitutor;

/** Which images are used, and getting them. */
final class Images {
  private static final Map<String, String> OFFICIAL =
      Map.of(
          "postgres", "postgres:17-alpine",
          "wiremock", "wiremock/wiremock:3.13.2",
          "toxiproxy", "ghcr.io/shopify/toxiproxy:2.11.0");
  private static final Duration PULL = Duration.ofMinutes(15);

  private Images() {}

  /** The scenario's image for a kind of server, else the setting's, else the official one. */
  static String server(String kind, @Nullable String chosen) {
    return chosen != null
        ? chosen
        : Settings.get("image." + kind).orElse(requireNonNull(OFFICIAL.get(kind)));
  }

  /** A release that the scenario names is never replaced by the image for scenarios with none. */
  static String java(@Nullable Integer release) {
    return release == null
        ? Settings.get("image.java").orElseGet(() -> java(Runtime.version().feature()))
        : Settings.get("image.java." + release).orElse("eclipse-temurin:" + release + "-jre");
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
  static InspectImageResponse obtain(Engine engine, String name) {
    DockerImageName parsed = parse(name);
    return local(engine, name)
        .orElseGet(
            () -> {
              // Testcontainers' settings may send the name to a company's mirror.
              DockerImageName mirrored = ImageNameSubstitutor.instance().apply(parsed);
              return local(engine, mirrored.asCanonicalNameString())
                  .orElseGet(() -> pull(engine, mirrored));
            });
  }

  static Optional<InspectImageResponse> local(Engine engine, String name) {
    return engine.find("inspect the image " + name, docker -> docker.inspectImageCmd(name).exec());
  }

  private static DockerImageName parse(String name) {
    if (!name.matches("\\w[\\w./:@-]*") || name.contains("..")) {
      throw new SetupException("\"" + name + "\" is not the name of an image.");
    }
    return DockerImageName.parse(name);
  }

  private static InspectImageResponse pull(Engine engine, DockerImageName image) {
    String name = image.asCanonicalNameString();
    if (!mayPull()) {
      throw new SetupException(
          "The engine does not have the image "
              + name
              + ", and "
              + Settings.variable("pull")
              + " is never. Build or load it, or choose another in the scenario or with a"
              + " LASTCALL_IMAGE_ setting.");
    }
    engine.get(
        "pull " + name,
        PULL,
        docker -> {
          Replies<PullResponseItem> progress =
              docker
                  .pullImageCmd(image.getUnversionedPart())
                  .withTag(image.getVersionPart())
                  .exec(new Replies<>(Images::requireNoError));
          return Waiting.within(PULL, progress.done());
        });
    return local(engine, name)
        .orElseThrow(() -> new SetupException("Docker could not pull " + name + "."));
  }

  static void requireNoError(ResponseItem item) {
    if (item.getErrorDetail() != null) {
      throw new SetupException(String.valueOf(item.getErrorDetail().getMessage()));
    }
  }
}
