package dev.lastcall.engine.proxy;

import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.ServerSpec;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.WaitAllStrategy;
import org.testcontainers.images.builder.Transferable;
import org.testcontainers.toxiproxy.ToxiproxyContainer;
import org.testcontainers.utility.DockerImageName;

/**
 * A Toxiproxy server with proxy metrics on. It looks an upstream's name up for each connection, so
 * the upstream need not exist yet.
 */
public record ToxiproxySpec() implements ServerSpec.Proxy {

  @Override
  public String name() {
    return "toxiproxy";
  }

  @Override
  public int port() {
    return 8474;
  }

  @Override
  public @Nullable String image() {
    return null;
  }

  @Override
  public String defaultImage() {
    return "ghcr.io/shopify/toxiproxy:2.11.0";
  }

  @Override
  public GenericContainer<?> container(DockerImageName image, String password) {
    return new ToxiproxyContainer(image.asCompatibleSubstituteFor("shopify/toxiproxy"))
        // The module would publish 32 more, which take 2 s to remove.
        .withExposedPorts(port())
        .withEnv("LOG_LEVEL", "error")
        .withCommand("-host=0.0.0.0 -proxy-metrics")
        // The module's wait asks only once a second.
        .waitingFor(new WaitAllStrategy());
  }

  @Override
  public GenericContainer<?> relay(DockerImageName image, Endpoint upstream) {
    String proxies =
        "[{\"name\": \"relay\", \"listen\": \"0.0.0.0:%s\", \"upstream\": \"%s\"}]"
            .formatted(upstream.port(), upstream.authority());
    return container(image, "")
        .withCopyToContainer(Transferable.of(proxies), "/relay.json")
        .withCommand("-host=0.0.0.0 -config=/relay.json");
  }

  @Override
  public boolean answers(Lease server) {
    return server.address().outside().answers("/version");
  }
}
