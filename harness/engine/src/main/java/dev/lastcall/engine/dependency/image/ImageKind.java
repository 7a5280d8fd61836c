package dev.lastcall.engine.dependency.image;

import dev.lastcall.engine.dependency.DependencyKind;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.dependency.Site;
import dev.lastcall.scenario.Dependency;
import java.util.function.Function;

public final class ImageKind implements DependencyKind<Dependency.Image> {
  public Class<Dependency.Image> type() {
    return Dependency.Image.class;
  }

  public Function<Site, RunningDependency> prepare(Dependency.Image it) {
    return site -> new RunningContainer(site.name, site.stage.start(it), site.meter());
  }
}
