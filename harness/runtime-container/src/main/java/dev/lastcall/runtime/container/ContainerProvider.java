package dev.lastcall.runtime.container;

import dev.lastcall.engine.runtime.RuntimeProvider;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.scenario.SetupException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runtime that needs a Docker engine. */
public final class ContainerProvider implements RuntimeProvider {
  static final String NAME = "container";

  // One client for the JVM: it takes a while to make, and holds a pool of connections.
  private static @Nullable Engine found;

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
      Engine engine = engine();
      String version =
          engine.get("tell its version", docker -> docker.versionCmd().exec()).getVersion();
      Stream<String> images =
          Stream.of(
              Images.java(null),
              Images.server("postgres", null),
              Images.server("wiremock", null),
              Images.server("toxiproxy", null));
      String missing = Images.mayPull() ? "pulled on first use" : "missing, and pulling is off";
      return Stream.concat(
              Stream.of("Docker " + version + " at " + engine.host()),
              images.map(
                  image ->
                      image
                          + ": "
                          + (Images.local(engine, image).isPresent() ? "present" : missing)))
          .toList();
    } catch (SetupException e) {
      return List.of("Docker: " + e.getMessage());
    }
  }

  @Override
  public ServiceRuntime open() {
    return new ContainerRuntime(engine());
  }

  static synchronized Engine engine() {
    if (found == null) {
      found = Discovery.find();
    }
    return found;
  }
}
