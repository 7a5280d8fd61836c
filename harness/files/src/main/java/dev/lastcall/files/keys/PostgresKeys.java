package dev.lastcall.files.keys;

import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.FileKey;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys of a {@code postgres} dependency. */
public final class PostgresKeys implements KindKeys {
  @FileKey(
      name = "postgres",
      value = "An empty PostgreSQL database.",
      of = Dependency.Postgres.class)
  record Keys(
      @FileKey(value = "SQL files and migration folders, run in this order.", or = "")
          List<Path> init,
      @FileKey("Replaces the default image.") @Nullable String image) {}

  @Override
  public List<Class<? extends Record>> kinds() {
    return List.of(Keys.class);
  }
}
