package dev.lastcall.engine.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.lastcall.engine.http.SelfSigned;
import dev.lastcall.engine.http.TargetClient;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.scenario.Target;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadyRequestTest {
  private static final InetSocketAddress FREE_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  private final TargetClient client = new TargetClient();
  private final List<HttpServer> servers = new ArrayList<>();
  private final List<String> seen = new CopyOnWriteArrayList<>();

  @AfterEach
  void close() {
    client.close();
    servers.forEach(server -> server.stop(0));
  }

  /** Redirects the listed paths, and answers 503 to any other. */
  private Endpoint serve(HttpServer server, Map<String, String> redirects) {
    server.createContext(
        "/",
        exchange -> {
          String path = exchange.getRequestURI().toString();
          seen.add(path + " " + exchange.getRequestHeaders().getFirst("Host"));
          if (redirects.containsKey(path)) {
            exchange.getResponseHeaders().add("Location", redirects.get(path));
          }
          exchange.sendResponseHeaders(redirects.containsKey(path) ? 302 : 503, -1);
          exchange.close();
        });
    server.start();
    servers.add(server);
    return new Endpoint("127.0.0.1", server.getAddress().getPort());
  }

  private ReadyRequest request(boolean https, boolean redirects) {
    return new ReadyRequest(
        client,
        new Target.Ready("/up", null)
            .with(Target.Ready::headers, Map.of("Host", "shop"))
            .with(Target.Ready::https, https)
            .with(Target.Ready::redirects, redirects),
        true);
  }

  @Test
  void aRedirectWithinTheTargetIsFollowedOnlyOnRequest() throws Exception {
    Endpoint target = serve(HttpServer.create(FREE_PORT, 0), Map.of("/up", "up/?full"));

    assertThat(request(false, true).send(target)).isEqualTo(503);
    assertThat(seen).containsExactly("/up shop", "/up/?full shop");
    assertThat(request(false, false).send(target)).isEqualTo(302);
    assertThat(request(false, false).meansReady(302)).isFalse();
  }

  @Test
  void aRedirectToAnotherServerIsReadyAndIsNotFollowed() throws Exception {
    Endpoint other = serve(HttpServer.create(FREE_PORT, 0), Map.of());
    Endpoint target = serve(HttpServer.create(FREE_PORT, 0), Map.of("/up", other.url() + "/in"));
    ReadyRequest request = request(false, true);

    assertThat(request.meansReady(request.send(target))).isTrue();
    assertThat(request.meansReady(400)).isFalse();
    assertThat(seen).containsExactly("/up shop");
  }

  @Test
  void aLoopOfRedirectsEnds() throws Exception {
    Endpoint target = serve(HttpServer.create(FREE_PORT, 0), Map.of("/up", "/up"));

    assertThatThrownBy(() -> request(false, true).send(target)).isInstanceOf(IOException.class);
    assertThat(seen).hasSize(10);
  }

  @Test
  void httpsTakesASelfSignedCertificateOfAnyName(@TempDir Path folder) throws Exception {
    HttpsServer server = HttpsServer.create(FREE_PORT, 0);
    server.setHttpsConfigurator(new HttpsConfigurator(SelfSigned.forName("other", folder)));

    assertThat(request(true, true).send(serve(server, Map.of()))).isEqualTo(503);
  }
}
