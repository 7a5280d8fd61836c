package dev.lastcall.engine.dependency;

import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.SetupException;
import java.util.ServiceLoader;
import java.util.function.Function;

/** The kinds on the class path. */
final class DependencyKinds {
  private DependencyKinds() {}

  static Function<Site, RunningDependency> prepare(String name, Dependency dependency) {
    for (DependencyKind<?> kind :
        ServiceLoader.load(DependencyKind.class, DependencyKind.class.getClassLoader())) {
      if (kind.type().isInstance(dependency)) {
        return prepare(kind, dependency);
      }
    }
    throw new SetupException(
        "%s is of the kind %s, which is not on the class path. Add the dependency dev.lastcall:lastcall-%2$s."
            .formatted(RunningDependency.title(name), dependency.kind()));
  }

  private static <D extends Dependency> Function<Site, RunningDependency> prepare(
      DependencyKind<D> kind, Dependency dependency) {
    return kind.prepare(kind.type().cast(dependency));
  }
}
