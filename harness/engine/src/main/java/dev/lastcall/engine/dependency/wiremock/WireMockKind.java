package dev.lastcall.engine.dependency.wiremock;

import dev.lastcall.engine.dependency.DependencyKind;
import dev.lastcall.engine.dependency.DependencyStart;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.runtime.Address;
import dev.lastcall.scenario.Dependency;
import java.util.function.Function;

/** The kind {@code http}. */
public final class WireMockKind implements DependencyKind<Dependency.Http> {
  @Override
  public Class<Dependency.Http> type() {
    return Dependency.Http.class;
  }

  @Override
  public Function<DependencyStart, RunningDependency> prepare(Dependency.Http dependency) {
    StubFolder folder = StubFolder.read(dependency.stubs());
    return start -> {
      Address address = start.lease(WireMockSpec::new, dependency.image()).address();
      var server = new StubServer(start.name(), address, folder);
      start.announce(address.inside());
      return server;
    };
  }
}
