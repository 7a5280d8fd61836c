package dev.lastcall.engine.dependency.image;

import dev.lastcall.engine.dependency.DependencyKind;
import dev.lastcall.engine.dependency.DependencyStart;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.scenario.Dependency;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** The kind {@code image}. It has its address before it starts, so that it can be told of it. */
public final class ImageKind implements DependencyKind<Dependency.Image> {
  @Override
  public Class<Dependency.Image> type() {
    return Dependency.Image.class;
  }

  @Override
  public Function<DependencyStart, RunningDependency> prepare(Dependency.Image dependency) {
    return start -> {
      LongSupplier meter = start.meter();
      Stage.Reservation place = start.stage().reserve(dependency.port(), start.reach());
      start.announce(place.inside());
      Map<String, String> env = new LinkedHashMap<>();
      dependency.env().forEach((name, text) -> env.put(name, start.fill(text)));
      List<String> args = dependency.args().stream().map(start::fill).toList();
      var filled =
          new Dependency.Image(start.fill(dependency.name()), dependency.port(), env, args);
      return new RunningContainer(
          start, start.stage().lease(new ImageSpec(filled), place).address(), meter);
    };
  }
}
