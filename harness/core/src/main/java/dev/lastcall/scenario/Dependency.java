package dev.lastcall.scenario;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that the target calls. A null image means the default one. */
public interface Dependency {

  /** An empty PostgreSQL database, prepared by SQL files and migration folders in this order. */
  record Postgres(List<Path> init, @Nullable String image) implements Dependency {}

  /** WireMock, serving a folder of mappings; with none it answers 200 to every call. */
  record Http(@Nullable Path stubs, @Nullable String image) implements Dependency {}

  /** Any other image, started for the scenario. */
  record Image(String name, int port, Map<String, String> env, List<String> args)
      implements Dependency {}

  /** A container that the caller started and goes on owning. */
  record Running(String containerId, int port) implements Dependency {}
}
