package dev.lastcall.engine.dependency.postgres;

import dev.lastcall.engine.dependency.DependencyKind;
import dev.lastcall.engine.dependency.DependencyStart;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.scenario.Dependency;
import java.util.List;
import java.util.function.Function;

/** The kind {@code postgres}. */
public final class PostgresKind implements DependencyKind<Dependency.Postgres> {
  @Override
  public Class<Dependency.Postgres> type() {
    return Dependency.Postgres.class;
  }

  @Override
  public Function<DependencyStart, RunningDependency> prepare(Dependency.Postgres dependency) {
    List<SqlScript> scripts = SqlScript.readAll(dependency.init());
    return start ->
        PostgresDatabase.prepare(
            start, start.lease(PostgresSpec::new, dependency.image()), scripts);
  }
}
