package dev.lastcall.engine.dependency.wiremock;

import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.ServerSpec;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.WaitAllStrategy;
import org.testcontainers.utility.DockerImageName;

/** A WireMock server with asynchronous responses and an uncapped journal. */
public record WireMockSpec(@Nullable String image) implements ServerSpec {

  public WireMockSpec() {
    this(null);
  }

  @Override
  public String name() {
    return "wiremock";
  }

  @Override
  public int port() {
    return 8080;
  }

  @Override
  public String defaultImage() {
    return "wiremock/wiremock:3.13.2";
  }

  @Override
  public GenericContainer<?> container(DockerImageName image, String password) {
    return new GenericContainer<>(image)
        .withCommand(
            "--async-response-enabled=true --async-response-threads=16 --container-threads=64"
                + " --jetty-accept-queue-size=4096 --disable-http2-plain --disable-request-logging"
                + " --disable-banner")
        .waitingFor(new WaitAllStrategy());
  }

  @Override
  public boolean answers(Lease server) {
    return server.address().outside().answers("/__admin/health");
  }
}
