package dev.lastcall.runtime.container;

import dev.lastcall.engine.runtime.ImageContents;
import dev.lastcall.engine.runtime.JavaImages;
import dev.lastcall.engine.runtime.RuntimeProvider;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServerSpec;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.scenario.SetupException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runtime that needs a Docker engine. */
public final class ContainerProvider implements RuntimeProvider {
  static final String NAME = "container";

  // One client for the JVM: it takes a while to make, and holds a pool of connections.
  private static @Nullable DockerEngine found;

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Optional<String> unavailable() {
    try {
      engine();
      return Optional.empty();
    } catch (SetupException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public List<String> diagnose() {
    try {
      DockerEngine engine = engine();
      String version = engine.get("tell its version", engine.docker().versionCmd()).getVersion();
      String missing = Images.mayPull() ? "pulled on first use" : "missing, and pulling is off";
      List<String> lines = new ArrayList<>(List.of("Docker " + version + " at " + engine.host()));
      Stream<String> images =
          Stream.concat(Stream.of(JavaImages.usual()), ServerSpec.listed().map(Images::server));
      for (String image : images.toList()) {
        lines.add(image + ": " + (Images.local(engine, image).isPresent() ? "present" : missing));
      }
      return lines;
    } catch (SetupException e) {
      return List.of(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public ServiceRuntime open() {
    DockerEngine engine = engine();
    if (!engine.isLocal()) {
      Runtimes.tell(
          "The engine is at "
              + engine.portsAt()
              + ", so ports cannot be on loopback. While a run lasts, whoever reaches that host can"
              + " reach the target and its dependencies.");
    }
    return new ContainerRuntime(engine);
  }

  @Override
  public Optional<ImageContents> readImage(String name, Path into) {
    return unavailable().isPresent()
        ? Optional.empty()
        : Images.local(engine(), name)
            .map(it -> new ImageReader(engine(), new TargetImage(it, null)).read(into));
  }

  static synchronized DockerEngine engine() {
    if (found == null) {
      found = EngineDiscovery.find();
    }
    return found;
  }
}
