package dev.lastcall.runtime.container;

import com.github.dockerjava.api.command.InspectImageResponse;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServerSpec;
import dev.lastcall.engine.runtime.Settings;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;
import org.testcontainers.images.RemoteDockerImage;
import org.testcontainers.utility.DockerImageName;
import org.testcontainers.utility.ImageNameSubstitutor;

/** Which images are used, and getting them. */
final class Images {
  static final Duration PULL = Duration.ofMinutes(15);

  /** A class file's major version, less its Java release. */
  private static final int CLASS_VERSION_OFFSET = 44;

  /** The scenario's image for a server, else the setting's, else the spec's own. */
  static String server(ServerSpec spec) {
    return Optional.ofNullable(spec.image())
        .or(() -> Settings.get("image." + spec.name()))
        .orElse(spec.defaultImage());
  }

  /**
   * The release that the scenario names, else the harness's own or the later one that is needed.
   */
  static String java(@Nullable Integer named, int needed) {
    return named == null
        ? Settings.get("image.java")
            .orElseGet(() -> java(Math.max(needed, Runtime.version().feature()), needed))
        : Settings.get("image.java." + named).orElse("eclipse-temurin:" + named + "-jre");
  }

  /** The release that a jar's main class was compiled for, or 0 if the jar does not hold it. */
  static int releaseOf(Path file) {
    try (JarFile jar = new JarFile(file.toFile())) {
      Attributes main =
          Objects.requireNonNullElseGet(jar.getManifest(), Manifest::new).getMainAttributes();
      // Spring Boot's Main-Class is its launcher.
      String boot = main.getValue("Start-Class");
      String name =
          boot == null
              ? main.getValue("Main-Class")
              : Objects.toString(main.getValue("Spring-Boot-Classes"), "") + boot;
      ZipEntry entry = jar.getEntry(String.valueOf(name).replace('.', '/') + ".class");
      return entry == null
          ? 0
          : (short) new DataInputStream(jar.getInputStream(entry)).readLong()
              - CLASS_VERSION_OFFSET;
    } catch (IOException e) {
      // Java itself will say what is wrong with it.
      return 0;
    }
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
    if (!name.matches("\\w[\\w./:@-]*") || name.contains("..")) {
      throw new SetupException("\"" + name + "\" is not the name of an image.");
    }
    DockerImageName parsed = DockerImageName.parse(name);
    // Testcontainers' settings may send the name to a company's mirror.
    return local(engine, name)
        .or(
            () ->
                local(
                    engine, ImageNameSubstitutor.instance().apply(parsed).asCanonicalNameString()))
        .orElseGet(() -> pull(engine, parsed));
  }

  static Optional<InspectImageResponse> local(DockerEngine engine, String name) {
    return engine.find("inspect the image " + name, engine.docker().inspectImageCmd(name)::exec);
  }

  private static InspectImageResponse pull(DockerEngine engine, DockerImageName image) {
    String name = image.asCanonicalNameString();
    if (!mayPull()) {
      throw new SetupException(
          "The engine does not have the image %s, and %s is never. Build or load it, or name another under image in the scenario. A default image is changed with a LASTCALL_IMAGE_ setting."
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
