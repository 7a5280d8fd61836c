package dev.lastcall.http2;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.http.SelfSigned;
import dev.lastcall.engine.load.Sender;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Submit.Protocol;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each protocol against a server that speaks it, and against one that does not. */
@Tag("examples")
class ProtocolsIT {
  private static SSLContext tls;

  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final List<String> connections = new CopyOnWriteArrayList<>();
  private final List<Integer> ports = new CopyOnWriteArrayList<>();
  private Server server;
  private Sender sender;

  @BeforeAll
  static void makeACertificate(@TempDir Path folder) throws Exception {
    tls = SelfSigned.forName("localhost", folder);
  }

  @AfterEach
  void close() throws Exception {
    sender.close();
    server.stop();
  }

  private static Submit.Http over(Protocol protocol) {
    return Submit.Http.to("/jobs")
        .with(Submit.Http::body, "[DONE]")
        .with(Submit.Http::protocol, protocol);
  }

  private void echo(Protocol spoken, Submit submit) throws Exception {
    server = Servers.of(spoken, tls, 0);
    server.setHandler(
        new Handler.Abstract() {
          @Override
          public boolean handle(Request request, Response response, Callback done) {
            requests.add(
                request.getConnectionMetaData().getProtocol() + " " + request.getHttpURI());
            connections.add(request.getConnectionMetaData().getRemoteSocketAddress().toString());
            ports.add(Request.getLocalPort(request));
            Content.copy(request, response, done);
            return true;
          }
        });
    server.start();
    sender = new Sender(submit, new Outcomes.Response("[DONE]", null), Servers.port(server));
  }

  @ParameterizedTest
  @CsvSource({
    "H2C, HTTP/2.0 http://127.0.0.1",
    "HTTPS, HTTP/1.1 https://localhost",
    "H2, HTTP/2.0 https://localhost"
  })
  void tasksGoInTheStatedProtocol(Protocol protocol, String seen) throws Exception {
    echo(protocol, over(protocol));

    assertThat(Sender.answers(sender.begin(10)))
        .allMatch(task -> task.answer() == Answer.ACCEPTED && task.trouble() == null);
    assertThat(requests).hasSize(10).containsOnly(seen + ":" + Servers.port(server) + "/jobs");
  }

  @Test
  void eachTaskGoesToItsOwnReplica() throws Exception {
    echo(Protocol.H2C, over(Protocol.H2C));
    Server other = server;
    sender.close();
    echo(Protocol.H2C, over(Protocol.H2C));
    try {
      assertThat(Sender.answers(sender.share(6, Servers.port(other))))
          .allMatch(task -> task.answer() == Answer.ACCEPTED);
    } finally {
      other.stop();
    }

    assertThat(ports).hasSize(6).filteredOn(it -> it == Servers.port(server)).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource({"KEEP_ALIVE, 1", "FRESH, 6"})
  void streamsShareAConnectionUnlessEachIsFresh(Submit.Connections kind, int count)
      throws Exception {
    echo(Protocol.H2C, over(Protocol.H2C).with(Submit.Http::connections, kind));
    sender.one();

    assertThat(Sender.answers(sender.begin(5)))
        .extracting(Task::answer)
        .containsOnly(Answer.ACCEPTED);
    assertThat(connections.stream().distinct()).hasSize(count);
  }

  @Test
  void aHostHeaderNamesTheAuthorityAndLeadsNowhereElse() throws Exception {
    echo(Protocol.H2C, over(Protocol.H2C).withHeaders(Map.of("host", "shop.invalid")));

    assertThat(sender.one().answer()).isEqualTo(Answer.ACCEPTED);
    assertThat(requests).containsExactly("HTTP/2.0 http://shop.invalid/jobs");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "HTTP|HTTPS|Set submit.protocol: https",
        "HTTP|H2C|If it is a gRPC port",
        "HTTP|H2|set submit.protocol: h2.",
        "H2C|HTTP|HTTP/1.1 with no TLS",
        "H2C|H2|set submit.protocol: h2.",
        "HTTPS|HTTP|HTTP/1.1 with no TLS",
        "HTTPS|H2|set submit.protocol: h2.",
        "H2|HTTPS|Set submit.protocol: https",
        "H2|H2C|set submit.protocol: h2c."
      })
  void aWrongProtocolIsNamed(Protocol stated, Protocol spoken, String advice) throws Exception {
    echo(spoken, over(stated));

    assertThat(sender.explainTrial()).contains(advice);
    assertThat(requests).noneMatch(request -> request.endsWith("/jobs"));
  }
}
