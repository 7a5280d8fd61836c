package dev.lastcall.engine.dependency.image;

import dev.lastcall.engine.dependency.DependencyKind;
import dev.lastcall.engine.dependency.DependencyStart;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.runtime.Address;
import dev.lastcall.scenario.Dependency;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** A container that the caller owns. */
public final class RunningKind implements DependencyKind<Dependency.Running> {
  @Override
  public Class<Dependency.Running> type() {
    return Dependency.Running.class;
  }

  @Override
  public Function<DependencyStart, RunningDependency> prepare(Dependency.Running dependency) {
    return start -> {
      LongSupplier meter = start.meter();
      Address address = start.stage().attach(dependency, start.reach());
      start.announce(address.inside());
      return new RunningContainer(start, address, meter);
    };
  }
}
