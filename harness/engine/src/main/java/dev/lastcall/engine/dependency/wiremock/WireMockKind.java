package dev.lastcall.engine.dependency.wiremock;

import dev.lastcall.engine.dependency.DependencyKind;
import dev.lastcall.engine.dependency.DependencyStart;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.dependency.TrustFiles;
import dev.lastcall.engine.runtime.Address;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.FileKey;
import dev.lastcall.scenario.KeyType;
import dev.lastcall.scenario.Outcomes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kind {@code http}. */
public final class WireMockKind implements DependencyKind<WireMockKind.Http> {
  /** WireMock, serving a folder of mappings. */
  @FileKey("A WireMock server.")
  public record Http(
      @FileKey(value = "A folder of mappings. Default: 200 to every call.", as = KeyType.FOLDER)
          @Nullable Path stubs,
      @FileKey("Replaces the default image.") @Nullable String image,
      @FileKey(value = "Serve HTTPS, with a certificate made for the run.", or = "false")
          boolean tls)
      implements Dependency {
    @Override
    public List<String> filePlaceholders() {
      return tls ? TrustFiles.NAMES.keySet().stream().sorted().toList() : List.of();
    }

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
    return start ->
        dependency.tls() ? secure(start, dependency, folder) : plain(start, dependency, folder);
  }

  private static StubServer plain(DependencyStart start, Http dependency, StubFolder folder) {
    Address address =
        start.lease(image -> new WireMockSpec(image, null), dependency.image()).address();
    var server = new StubServer(start.name(), address, folder, null);
    start.announce(address.inside());
    return server;
  }

  /** The certificate must name the host that the target calls, so the route comes first. */
  private static StubServer secure(DependencyStart start, Http dependency, StubFolder folder) {
    Stage.Reservation place = start.stage().reserve(WireMockSpec.TLS_PORT, start.reach());
    Endpoint called =
        start.announce(place.inside(), at -> Map.of("url", "https://" + at.authority()));
    var key =
        new StubCertificate(
            Stream.concat(Stream.of(called.host(), "localhost"), start.serviceNames().stream())
                .toList());
    String image = dependency.image() == null ? null : start.fill(dependency.image());
    Address address = start.stage().lease(new WireMockSpec(image, key), place).address();
    return new StubServer(start.name(), address, folder, key.certificate());
  }
}
