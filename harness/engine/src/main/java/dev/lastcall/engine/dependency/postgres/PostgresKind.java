package dev.lastcall.engine.dependency.postgres;

import dev.lastcall.engine.dependency.DependencyKind;
import dev.lastcall.engine.dependency.DependencyStart;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.dependency.sql.DatabaseDependency;
import dev.lastcall.engine.dependency.sql.SqlScript;
import dev.lastcall.scenario.FileKey;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The kind {@code postgres}. */
public final class PostgresKind implements DependencyKind<PostgresKind.Postgres> {
  /** An empty database, prepared by SQL files and migration folders in this order. */
  @FileKey("An empty PostgreSQL database.")
  public record Postgres(
      @FileKey(value = "SQL files and migration folders, run in this order.", or = "")
          List<Path> init,
      @FileKey("Replaces the default image.") @Nullable String image)
      implements DatabaseDependency {}

  @Override
  public Class<Postgres> type() {
    return Postgres.class;
  }

  @Override
  public Function<DependencyStart, RunningDependency> prepare(Postgres dependency) {
    List<SqlScript> scripts = SqlScript.readAll(dependency.init(), dependency);
    return start ->
        PostgresDatabase.prepare(
            start, start.lease(PostgresSpec::new, dependency.image()), scripts);
  }
}
