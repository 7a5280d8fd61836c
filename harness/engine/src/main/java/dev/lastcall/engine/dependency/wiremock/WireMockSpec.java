package dev.lastcall.engine.dependency.wiremock;

import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.ServerSpec;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.WaitAllStrategy;
import org.testcontainers.images.builder.Transferable;
import org.testcontainers.utility.DockerImageName;

/**
 * A WireMock server with asynchronous responses and an uncapped journal. With a key it also serves
 * HTTPS, on the port that was reserved for it.
 */
public record WireMockSpec(@Nullable String image, @Nullable StubCertificate key)
    implements ServerSpec {
  static final int TLS_PORT = 8443;
  private static final String KEY_STORE = "/tmp/lastcall-stub.p12";

  public WireMockSpec() {
    this(null, null);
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
    GenericContainer<?> container = new GenericContainer<>(image);
    String options =
        "--async-response-enabled=true --async-response-threads=16 --container-threads=64"
            + " --jetty-accept-queue-size=4096 --disable-http2-plain --disable-request-logging"
            + " --disable-banner";
    if (key != null) {
      container.withCopyToContainer(Transferable.of(key.keyStore()), KEY_STORE);
      options +=
          " --disable-http2-tls --https-port=%s --https-keystore=%s --keystore-type=%s --keystore-password=%s --key-manager-password=%4$s"
              .formatted(TLS_PORT, KEY_STORE, StubCertificate.TYPE, StubCertificate.PASSWORD);
    }
    return container.withCommand(options).waitingFor(new WaitAllStrategy());
  }

  @Override
  public boolean answers(Lease server) {
    return server.address().outside().answers("/__admin/health");
  }
}
