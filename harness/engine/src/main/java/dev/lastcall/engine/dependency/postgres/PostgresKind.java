package dev.lastcall.engine.dependency.postgres;

import dev.lastcall.engine.dependency.DependencyKind;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.dependency.Site;
import dev.lastcall.scenario.Dependency;
import java.util.List;
import java.util.function.Function;

public final class PostgresKind implements DependencyKind<Dependency.Postgres> {
  public Class<Dependency.Postgres> type() {
    return Dependency.Postgres.class;
  }

  public Function<Site, RunningDependency> prepare(Dependency.Postgres it) {
    List<SqlScript> scripts = SqlScript.readAll(it.init());
    return site -> PostgresDatabase.prepare(site.name, site.stage.postgres(it.image()), scripts);
  }
}
