package dev.lastcall.scenario;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something that the target calls, as a scenario states it. Each kind has a record of its own, and
 * these methods are all that shared code knows of it.
 */
public interface Dependency {
  /** The key that names its kind in a file. */
  String kind();

  /** The image that the scenario names, or null for the kind's default. */
  default @Nullable String image() {
    return null;
  }

  /** The key under which it names its image. */
  default String imageKey() {
    return "image";
  }

  /** Its variables, which may hold any dependency's placeholders. */
  default Map<String, String> env() {
    return Map.of();
  }

  /** Its arguments, which may hold any dependency's placeholders. */
  default List<String> args() {
    return List.of();
  }

  /** The files and folders that prepare it. */
  default List<Path> files() {
    return List.of();
  }

  /** What may follow its name in a placeholder. */
  default List<String> placeholders() {
    return List.of("url", "host", "port");
  }

  /** Whether outcomes of this type can be read from it. */
  default boolean holds(Class<? extends Outcomes.Source> source) {
    return false;
  }

  /** Whether its own server can make this fault. Network faults work on every dependency. */
  default boolean injects(Class<? extends Effect> effect) {
    return false;
  }

  /** An empty PostgreSQL database, prepared by SQL files and migration folders in this order. */
  record Postgres(List<Path> init, @Nullable String image) implements Dependency {
    @Override
    public String kind() {
      return "postgres";
    }

    @Override
    public List<Path> files() {
      return init;
    }

    @Override
    public List<String> placeholders() {
      return List.of("url", "host", "port", "jdbc-url", "database", "user", "password");
    }

    @Override
    public boolean holds(Class<? extends Outcomes.Source> source) {
      return source == Outcomes.Sql.class;
    }
  }

  /** WireMock, serving a folder of mappings; with none it answers 200 to every call. */
  record Http(@Nullable Path stubs, @Nullable String image) implements Dependency {
    @Override
    public String kind() {
      return "http";
    }

    @Override
    public List<Path> files() {
      return stubs == null ? List.of() : List.of(stubs);
    }

    @Override
    public boolean holds(Class<? extends Outcomes.Source> source) {
      return source == Outcomes.Calls.class;
    }

    @Override
    public boolean injects(Class<? extends Effect> effect) {
      return Set.of(Effect.Delay.class, Effect.Status.class, Effect.Broken.class).contains(effect);
    }
  }

  /** Any other image, started for the scenario. */
  record Image(String name, int port, Map<String, String> env, List<String> args)
      implements Dependency {
    @Override
    public String kind() {
      return "image";
    }

    @Override
    public String image() {
      return name;
    }

    @Override
    public String imageKey() {
      return "name";
    }
  }

  /** A container that the caller started and goes on owning. */
  record Running(String containerId, int port) implements Dependency {
    @Override
    public String kind() {
      return "running";
    }
  }
}
