package dev.lastcall.engine.dependency.wiremock;

import dev.lastcall.engine.dependency.DependencyKind;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.dependency.Site;
import dev.lastcall.scenario.Dependency;
import java.util.function.Function;

public final class WireMockKind implements DependencyKind<Dependency.Http> {
  public Class<Dependency.Http> type() {
    return Dependency.Http.class;
  }

  public Function<Site, RunningDependency> prepare(Dependency.Http it) {
    StubFolder folder = StubFolder.read(it.stubs());
    return site -> new StubServer(site.name, site.stage.wireMock(it.image()), folder);
  }
}
