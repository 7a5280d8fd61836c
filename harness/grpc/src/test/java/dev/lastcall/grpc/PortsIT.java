package dev.lastcall.grpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.lastcall.scenario.Target;
import io.grpc.ServerCredentials;
import io.grpc.TlsServerCredentials;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.services.HealthStatusManager;
import io.grpc.protobuf.services.ProtoReflectionServiceV1;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Readiness, and ports that speak something else than the scenario says. */
class PortsIT extends CallCases {
  private static final Target.Ready UNSTATED = new Target.Ready(null, null);
  private static final Target.Ready STATED = UNSTATED.with(Target.Ready::grpc, true);

  @Test
  void theHealthServiceDecides() throws Exception {
    HealthStatusManager health = new HealthStatusManager();
    health.setStatus("", ServingStatus.NOT_SERVING);
    health.setStatus("shop.Orders", ServingStatus.SERVING);
    start(shop(Shop::ship).addService(health.getHealthService()));

    assertThat(whyNotReady(STATED)).contains("NOT_SERVING");
    assertThat(whyNotReady(UNSTATED)).contains("NOT_SERVING");
    assertThat(whyNotReady(STATED.with(Target.Ready::service, "shop.Orders"))).isEmpty();
    assertThat(whyNotReady(STATED.with(Target.Ready::service, "shop")))
        .contains("target.ready.service");
    health.setStatus("", ServingStatus.SERVING);
    assertThat(whyNotReady(STATED)).isEmpty();
  }

  @Test
  void aServerWithNoHealthServiceIsReadyUnlessOneIsAskedFor() throws Exception {
    start(shop(Shop::ship));

    assertThat(whyNotReady(UNSTATED)).isEmpty();
    assertThat(whyNotReady(STATED)).contains("no gRPC health service");
  }

  @Test
  void aClosedPortIsNotReady() throws Exception {
    start(shop(Shop::ship));
    server.shutdown().awaitTermination();

    assertThatThrownBy(() -> whyNotReady(UNSTATED)).isInstanceOf(IOException.class);
    assertThat(whyNot(trial(PLACE))).isEqualTo("Wrong port.");
  }

  @Test
  void anHttpPortSaysSo() throws Exception {
    HttpServer http = HttpServer.create(ANY_PORT, 0);
    http.start();
    opened.push(() -> http.stop(0));
    listensOn(http.getAddress().getPort());

    assertThat(whyNotReady(UNSTATED)).as("the trial task need not wait").isEmpty();
    assertThat(whyNotReady(STATED)).contains("speaks HTTP/1, not gRPC");
    assertThat(whyNot(trial(PLACE))).contains("speaks HTTP/1, not gRPC");
  }

  @Test
  void tlsIsNotSpokenToAPlainPort() throws Exception {
    start(shop(Shop::ship));

    assertThat(whyNot(trial(PLACE + ", tls: true")))
        .contains("without TLS. Remove submit.grpc.tls.");
  }

  @Test
  @Tag("examples")
  void aTlsPortNeedsTheKeyAndNoTrustedCertificate() throws Exception {
    start(
        NettyServerBuilder.forAddress(ANY_PORT, selfSigned())
            .addService(Shop.orders(Shop::ship))
            .addService(new HealthStatusManager().getHealthService())
            .addService(ProtoReflectionServiceV1.newInstance()));

    assertThat(whyNot(trial(PLACE))).contains("speaks TLS. Set submit.grpc.tls: true.");
    assertThat(ending(trial(PLACE + ", tls: true").task())).isEqualTo("ACCEPTED null OK");
    assertThat(whyNotReady(STATED.with(Target.Ready::https, true))).isEmpty();
  }

  @Test
  void aManifestGivesThePortAndTheProbe() throws Exception {
    Files.writeString(
        folder.resolve("pod.yaml"),
        """
        kind: Pod
        metadata: {name: shop}
        spec:
          containers:
            - name: shop
              image: shop
              ports: [{name: http, containerPort: 8080}, {name: grpc, containerPort: 9090}]
              readinessProbe: {grpc: {port: 9091, service: shop.Orders}}
        """);
    Target target =
        read(PLACE, "response", "{rate: 1/s, for: 5s}", "stop: {at: 1s, kubernetes: pod.yaml}")
            .target();

    assertThat(target.port()).isEqualTo(9090);
    assertThat(target.ready())
        .isEqualTo(
            STATED.with(Target.Ready::service, "shop.Orders").with(Target.Ready::port, 9091));
  }

  private String whyNotReady(Target.Ready ready) throws Exception {
    return new HealthQuestion().whyNotReady(to, ready).orElse("");
  }

  private ServerCredentials selfSigned() throws Exception {
    Path store = folder.resolve("keys.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    new ProcessBuilder(
            keytool,
            "-genkeypair",
            "-keyalg",
            "EC",
            "-dname",
            "CN=shop",
            "-storepass",
            "changeit",
            "-keystore",
            store.toString())
        .start()
        .waitFor();
    char[] password = "changeit".toCharArray();
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(KeyStore.getInstance(store.toFile(), password), password);
    return TlsServerCredentials.newBuilder().keyManager(keys.getKeyManagers()).build();
  }
}
