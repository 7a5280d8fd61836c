package dev.lastcall.engine.runtime;

import static dev.lastcall.engine.runtime.Reach.BEHIND_PROXY;
import static dev.lastcall.engine.runtime.Reach.DIRECT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lastcall.engine.dependency.postgres.PostgresSpec;
import dev.lastcall.engine.dependency.wiremock.WireMockSpec;
import dev.lastcall.engine.proxy.ToxiproxySpec;
import dev.lastcall.scenario.Artifact;
import eu.rekawek.toxiproxy.ToxiproxyClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The part of {@link RuntimeContract} that is about servers. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class ServerContract {
  protected ServiceRuntime runtime;
  protected Stage stage;
  protected Artifact.Jar jar;

  protected abstract String name();

  @BeforeAll
  final void openRuntime(@TempDir Path folder) {
    jar = new Artifact.Jar(Show.jar(folder));
    runtime = Runtimes.open(name());
  }

  @BeforeEach
  final void openStage() {
    stage = runtime.stage();
  }

  @AfterEach
  final void closeStage() {
    stage.close();
  }

  @AfterAll
  final void closeRuntime() {
    runtime.close();
  }

  /** Where the harness must find published ports. */
  protected String portsAt() {
    return "127.0.0.1";
  }

  @Test
  final void theTargetAndTheHarnessReachEveryServer() throws Exception {
    NeedsToxiproxy.on(name());
    CompletableFuture<Lease> leasing =
        Waiting.inBackground("lease", () -> stage.lease(new PostgresSpec(), DIRECT));
    Address wireMock = stage.lease(new WireMockSpec(), BEHIND_PROXY).address();
    Lease toxiproxy = stage.lease(new ToxiproxySpec(), DIRECT);
    Endpoint api = toxiproxy.address().outside();
    Show show = Show.open(stage, Show.target(jar));
    Lease postgres = leasing.get();
    Endpoint database = postgres.address().outside();

    assertThat(ask(database, postgres.password(), "show fsync")).isEqualTo("off");
    for (String wellKnown : List.of("test", "postgres")) {
      assertThatThrownBy(() -> ask(database, wellKnown, "select 1"))
          .hasMessageContaining("password");
    }
    assertThat(show.ask("/connect?" + postgres.address().inside().url()))
        .isEqualTo("connected true");
    assertThat(Show.get(wireMock.outside(), "/__admin/requests"))
        .containsPattern("\"requestJournalDisabled\" *: *false");

    Endpoint listener = toxiproxy.spareListener();
    var proxy =
        new ToxiproxyClient(api.host(), api.port())
            .createProxy("contract", listener.authority(), wireMock.inside().authority());
    Endpoint through = new Endpoint(toxiproxy.address().inside().host(), listener.port());
    assertThat(show.ask("/call?" + through.url() + "/__admin/health")).contains("healthy");
    proxy.delete();
    await()
        .atMost(Show.PATIENCE)
        .until(() -> Show.get(api, "/metrics").contains("toxiproxy_proxy_"));

    List<Endpoint> published =
        List.of(database, wireMock.outside(), api, show.process().endpoint());
    assertThat(published).extracting(Endpoint::host).containsOnly(portsAt());
    if (portsAt().equals("127.0.0.1") && Files.exists(Path.of("/proc/net/tcp6"))) {
      assertThat(
              Listener.parse(
                  Files.readString(Path.of("/proc/net/tcp"))
                      + Files.readString(Path.of("/proc/net/tcp6"))))
          .filteredOn(open -> published.stream().anyMatch(each -> each.port() == open.port()))
          .isNotEmpty()
          .allMatch(Listener::loopback);
    }
  }

  @Test
  final void openStagesShareNoServerAndLaterOnesGetThemWarm() {
    NeedsToxiproxy.on(name());
    Address first = stage.lease(new ToxiproxySpec(), DIRECT).address();
    Address second;
    try (Stage beside = runtime.stage()) {
      second = beside.lease(new ToxiproxySpec(), DIRECT).address();
    }

    assertThat(second).isNotEqualTo(first);
    assertThat(stage.lease(new ToxiproxySpec(), DIRECT).address()).isEqualTo(second);
  }

  private static String ask(Endpoint server, String password, String query) throws SQLException {
    String url = "jdbc:postgresql://" + server.authority() + "/" + PostgresSpec.USER;
    try (Connection connection = DriverManager.getConnection(url, PostgresSpec.USER, password);
        ResultSet rows = connection.createStatement().executeQuery(query)) {
      rows.next();
      return rows.getString(1);
    }
  }
}
