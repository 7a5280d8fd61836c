package dev.lastcall.engine.dependency.wiremock;

import dev.lastcall.engine.dependency.DependencyKind;
import dev.lastcall.engine.dependency.DependencyStart;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.runtime.Address;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.FileKey;
import dev.lastcall.scenario.KeyType;
import dev.lastcall.scenario.Outcomes;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The kind {@code http}. */
public final class WireMockKind implements DependencyKind<WireMockKind.Http> {
  /** WireMock, serving a folder of mappings. */
  @FileKey("A WireMock server.")
  public record Http(
      @FileKey(value = "A folder of mappings. Default: 200 to every call.", as = KeyType.FOLDER)
          @Nullable Path stubs,
      @FileKey("Replaces the default image.") @Nullable String image)
      implements Dependency {
    @Override
    public boolean holds(Class<? extends Outcomes.Source> source) {
      return source == Outcomes.Calls.class;
    }

    @Override
    public boolean injects(Class<? extends Effect> effect) {
      return Set.of(Effect.Delay.class, Effect.Status.class, Effect.Broken.class).contains(effect);
    }
  }

  @Override
  public Class<Http> type() {
    return Http.class;
  }

  @Override
  public Function<DependencyStart, RunningDependency> prepare(Http dependency) {
    StubFolder folder = StubFolder.read(dependency.stubs());
    return start -> {
      Address address = start.lease(WireMockSpec::new, dependency.image()).address();
      var server = new StubServer(start.name(), address, folder);
      start.announce(address.inside());
      return server;
    };
  }
}
