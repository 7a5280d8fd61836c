package dev.lastcall.engine.dependency.image;

import dev.lastcall.engine.dependency.DependencyKind;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.dependency.Site;
import dev.lastcall.scenario.Dependency;
import java.util.function.Function;

public final class RunningKind implements DependencyKind<Dependency.Running> {
  public Class<Dependency.Running> type() {
    return Dependency.Running.class;
  }

  public Function<Site, RunningDependency> prepare(Dependency.Running it) {
    return site -> new RunningContainer(site.name, site.stage.attach(it), site.meter());
  }
}
