package dev.lastcall.engine.dependency.wiremock;

import static dev.lastcall.engine.dependency.FilesAndQueries.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.dependency.Dependencies;
import dev.lastcall.engine.dependency.DependencyBench;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.SetupException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public abstract class StubCases {
  private final DependencyBench bench;
  @TempDir Path folder;

  protected StubCases(DependencyBench bench) {
    this.bench = bench;
  }

  @Test
  void servesAWireMockFolderAndForgetsItInTheNextRun() throws IOException {
    write(
        folder,
        "mappings/a.json",
        "\uFEFF{'priority': 1, 'request': {'url': '/a'}, 'response': {'bodyFileName': 'my texts/a"
            + " b.txt'}} // note",
        "mappings/more/b.json",
        """
        {"mappings": [
          {"request": {"urlPathPattern": "/[ab]"},
           "response": {"status": 201, "body": "hi {{request.query.to}}", "transformers": ["response-template"]}},
          {"request": {"urlPath": "/c"},
           "response": {"bodyFileName": "sub/{{request.query.f}}.txt", "transformers": ["response-template"]}}],
         "meta": {"total": 2}}
        """,
        "__files/my texts/a b.txt",
        "café",
        "__files/sub/c.txt",
        "sea");
    bench.run(new WireMockKind.Http(folder, null, false));
    assertThat(bench.get("/a").body()).isEqualTo("café");
    assertThat(bench.get("/b?to=you").body()).isEqualTo("hi you");
    assertThat(bench.get("/c?f=c").body()).isEqualTo("sea");
    assertThat(bench.get("/d").status()).isEqualTo(404);
    assertThat(bench.calls())
        .extracting(StubCall::matched)
        .containsExactly(true, true, true, false);
    bench.get("/unread");
    bench.call("/__admin/settings", "{\"fixedDelay\": 1}");

    bench.run(DependencyBench.HTTP);
    assertThat(bench.calls()).isEmpty();
    assertThat(bench.get("/a"))
        .extracting(DependencyBench.Reply::status, DependencyBench.Reply::body)
        .containsExactly(200, "");
    assertThat(bench.get("/__admin/files").body()).doesNotContain("\"");
    assertThat(bench.get("/__admin/settings").body()).doesNotContain("fixedDelay");
  }

  @Test
  void servesHttpsUnderTheNameThatTheTargetCalls() throws Exception {
    Dependencies run =
        bench.run(
            new WireMockKind.Http(null, null, true),
            new Fault(DependencyBench.NAME, Duration.ZERO, null, new Effect.Down()));
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(new ByteArrayInputStream(run.trustFiles().get("truststore.jks")), null);
    assertThat(
            store.getCertificateAlias(
                CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(run.trustFiles().get("ca.pem")))))
        .isNotNull();
    var trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);
    URI url = URI.create(run.value("it.url"));

    try (var socket =
        (SSLSocket)
            tls.getSocketFactory()
                .createSocket(bench.openAsTarget(), url.getHost(), url.getPort(), true)) {
      SSLParameters checked = socket.getSSLParameters();
      checked.setEndpointIdentificationAlgorithm("HTTPS");
      socket.setSSLParameters(checked);
      socket.getOutputStream().write("GET /paid HTTP/1.0\r\n\r\n".getBytes(UTF_8));
      assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8)).endsWith(" 200");
    }
    assertThat(url).hasScheme("https");
  }

  @Test
  void namesTheFileThatWireMockRefuses() throws IOException {
    write(
        folder,
        "a.json",
        "{'request': {'url': '/a'}, 'response': {}}",
        "b.json",
        "{'request': {'url': '/b'}, 'response': {'stauts': 200}}");
    assertThatThrownBy(() -> bench.run(new WireMockKind.Http(folder, null, false)))
        .isInstanceOf(SetupException.class)
        .hasMessageStartingWith(folder.resolve("b.json") + ": WireMock refuses this mapping")
        .hasMessageContaining("stauts");
  }

  @Test
  void describesACall() throws IOException {
    bench.run(DependencyBench.HTTP);
    Instant before = Instant.now();
    bench.call("/jobs?id=7", "Zürich", "X-Tag", "a", "X-Tag", "b");
    StubCall call = bench.calls().get(0);
    assertThat(call)
        .isEqualTo(
            new StubCall(
                call.received(),
                Duration.ZERO,
                "POST",
                "/jobs?id=7",
                call.headers(),
                "Zürich",
                200,
                true,
                List.of()));
    assertThat(call.headers().get("x-tAG")).isEqualTo("a, b");
    assertThat(call.received()).isBetween(before.minusSeconds(1), Instant.now());
  }

  @Test
  void aFetchedCallReachesTheListenersAndTheNextReading() throws IOException {
    bench.run(DependencyBench.HTTP);
    CallJournal journal = bench.journal();
    bench.get("/unheard");
    journal.fetch();

    List<StubCall> heard = new ArrayList<>();
    journal.listen(heard::add);
    bench.get("/heard");
    journal.fetch();

    assertThat(heard).hasSize(1);
    assertThat(bench.calls()).hasSize(2);
  }

  @Test
  void handsOverEachCallOnceWhileCallsArrive() throws IOException {
    bench.run(DependencyBench.HTTP);
    CallJournal journal = bench.journal();
    List<StubCall> calls = new ArrayList<>();
    CompletableFuture<?> flood = bench.flood(300);
    while (!flood.isDone()) {
      calls.addAll(bench.calls());
      journal.fetch();
    }
    flood.join();
    calls.addAll(bench.calls());
    assertThat(calls).extracting(StubCall::url).hasSize(300).doesNotHaveDuplicates();
    assertThat(bench.get("/__admin/requests").body()).contains("\"total\" : 0");
  }
}
