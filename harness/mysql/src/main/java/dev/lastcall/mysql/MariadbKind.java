package dev.lastcall.mysql;

import dev.lastcall.engine.dependency.DependencyKind;
import dev.lastcall.engine.dependency.DependencyStart;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.dependency.sql.DatabaseDependency;
import dev.lastcall.scenario.FileKey;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The kind {@code mariadb}. */
public final class MariadbKind implements DependencyKind<MariadbKind.Mariadb> {
  /** An empty database, prepared by SQL files and migration folders in this order. */
  @FileKey("An empty MariaDB database.")
  public record Mariadb(
      @FileKey(value = "SQL files and migration folders, run in this order.", or = "")
          List<Path> init,
      @FileKey("Replaces the default image.") @Nullable String image)
      implements DatabaseDependency {}

  @Override
  public Class<Mariadb> type() {
    return Mariadb.class;
  }

  @Override
  public Function<DependencyStart, RunningDependency> prepare(Mariadb dependency) {
    return FreshDatabase.plan(dependency, new MariadbProduct(), MariadbSpec::new);
  }
}
