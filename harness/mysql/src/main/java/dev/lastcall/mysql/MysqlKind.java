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

/** The kind {@code mysql}. */
public final class MysqlKind implements DependencyKind<MysqlKind.Mysql> {
  /** An empty database, prepared by SQL files and migration folders in this order. */
  @FileKey("An empty MySQL database.")
  public record Mysql(
      @FileKey(value = "SQL files and migration folders, run in this order.", or = "")
          List<Path> init,
      @FileKey("Replaces the default image.") @Nullable String image)
      implements DatabaseDependency {}

  @Override
  public Class<Mysql> type() {
    return Mysql.class;
  }

  @Override
  public Function<DependencyStart, RunningDependency> prepare(Mysql dependency) {
    return FreshDatabase.plan(dependency, new MysqlProduct(), MysqlSpec::new);
  }
}
