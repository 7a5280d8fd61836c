package dev.lastcall.engine.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.SetupException;
import eu.rekawek.toxiproxy.ToxiproxyClient;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What every runtime must do. A subclass names the runtime and adds what is particular to it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class RuntimeContract {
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

  @Test
  final void aJarGetsItsLaunchAsItWasWritten() throws IOException {
    String hostile = "$(touch x); 'a' \"b\" *";
    TargetProcess process = stage.target(Show.target(jar), true);
    Show show =
        Show.start(
                process,
                List.of(hostile, ""),
                Map.of("NOTE", hostile),
                Map.of("tool", "sharp".getBytes(UTF_8)))
            .ready();

    assertThat(show.ask("/env?NOTE")).isEqualTo(hostile);
    assertThat(show.ask("/env?PATH")).isEqualTo(process.baseEnvironment().get("PATH"));
    assertThat(show.ask("/file?" + process.tools() + "/tool")).isEqualTo("sharp");
    assertThat(process.tools()).doesNotContain(" ", ",");
    assertThat(process.digest()).isEqualTo(new Digest().add(jar.file()).finish());
    assertThat(process.endpoint().host()).isEqualTo("127.0.0.1");
    assertThat(process.readyEndpoint()).isNotEqualTo(process.endpoint());
    if (Files.exists(Path.of("/proc/net/tcp"))) {
      assertThat(process.listeningPorts())
          .containsExactlyInAnyOrder(process.port(), process.readyPort());
    }

    assertThat(
            process.exec(
                List.of("sh", "-c", "echo \"$NOTE\" > \"$WORK/hook\"; exit 3"), Show.PATIENCE))
        .hasValue(3);
    assertThat(show.read(process.work() + "/hook", 0)).contains(hostile + "\n");
    assertThat(process.exec(List.of("no-such-program"), Show.PATIENCE).orElseThrow())
        .isIn(126, 127);
    assertThat(process.exec(List.of("sleep", "600"), Duration.ofMillis(100))).isEmpty();

    stage.close();
    assertThat(process.ended()).isDone();
    assertThat(show.log().toString())
        .contains("args [" + hostile + ", ]")
        .doesNotContain("drained");
  }

  @Test
  final void aTargetIsSignalledAndRestartedOnItsFiles() throws IOException {
    Show show = Show.open(stage, Show.target(jar));
    TargetProcess process = show.process();
    String lives = process.work() + "/lives";
    assertThat(show.read(lives, 0)).contains("life\n");
    assertThat(show.read(process.work() + "/absent", 0)).isEmpty();
    assertThatThrownBy(() -> process.signal("NOPE"))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("NOPE");

    long before = System.nanoTime();
    TargetProcess.Ended first = show.stop(process.stopSignal());
    assertThat(first.nanoTime()).isBetween(before, System.nanoTime());
    assertThat(first.code()).isEqualTo(143);
    assertThat(first.oomKilled()).isFalse();
    assertThat(show.log().toString()).endsWith("drained");
    process.signal("KILL");

    process.restart();
    assertThat(show.ready().stop("INT").code()).isEqualTo(130);
    process.restart();
    assertThat(show.ready().stop("KILL").code()).isEqualTo(137);
    assertThat(show.log().toString()).isEqualTo("args []\ndrainedargs []\ndrainedargs []");
    assertThat(show.read(lives, 5)).contains("life\nlife\n");
    assertThat(show.read(lives, 500)).contains("");
  }

  @Test
  final void aTargetThatDiesAtOnceLeavesItsLog() {
    Show show =
        Show.start(
            stage.target(Show.target(jar), false),
            List.of(),
            Map.of("JAVA_TOOL_OPTIONS", "-Xnonsense"),
            Map.of());

    assertThat(show.end().code()).isEqualTo(1);
    assertThat(show.log().toString()).contains("Unrecognized option: -Xnonsense");
    assertThat(show.process().listeningPorts()).isEmpty();
  }

  @Test
  final void aLogThatCannotBeWrittenIsTheHarnesssError() {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new IOException("No space left on device");
          }
        };
    TargetProcess process = stage.target(Show.target(jar), false);
    process.start(
        new TargetProcess.Launch(
            List.of(), List.of(), Show.environment(process, Map.of()), Map.of(), full));

    assertThatThrownBy(new Show(process, new LogTail())::end)
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("Cannot write the target's log: No space left");
  }

  @Test
  final void anEndlessLineIsPassedOnWhole() {
    AtomicLong bytes = new AtomicLong();
    OutputStream counter =
        new OutputStream() {
          @Override
          public void write(int value) {
            bytes.incrementAndGet();
          }

          @Override
          public void write(byte[] chunk, int offset, int length) {
            bytes.addAndGet(length <= 1 << 20 ? length : 0);
          }
        };
    TargetProcess process = stage.target(Show.target(jar), false);
    process.start(
        new TargetProcess.Launch(
            List.of(), List.of(), Show.environment(process, Map.of()), Map.of(), counter));
    Show show = new Show(process, new LogTail()).ready();

    show.ask("/flood?32");
    show.stop("TERM");
    assertThat(bytes).as("in small pieces").hasValue((32 << 20) + "args []\ndrained".length());
  }

  @Test
  final void theTargetAndTheHarnessReachEveryServer() throws Exception {
    NeedsToxiproxy.on(name());
    CompletableFuture<Stage.Postgres> leasing =
        Waiting.inBackground("lease", () -> stage.postgres(null));
    Address wireMock = stage.wireMock(null);
    Stage.Toxiproxy toxiproxy = stage.toxiproxy();
    Show show = Show.open(stage, Show.target(jar));
    Stage.Postgres postgres = leasing.get();

    assertThat(ask(postgres, "show fsync")).isEqualTo("off");
    assertThatThrownBy(() -> ask(new Stage.Postgres(postgres.address(), "guess"), "select 1"))
        .hasMessageContaining("password");
    assertThat(show.ask("/connect?" + postgres.address().inside().url()))
        .isEqualTo("connected true");
    assertThat(Show.get(wireMock.outside(), "/__admin/requests"))
        .containsPattern("\"requestJournalDisabled\" *: *false");

    var proxy =
        new ToxiproxyClient(toxiproxy.api().host(), toxiproxy.api().port())
            .createProxy(
                "contract",
                toxiproxy.listen(),
                wireMock.inside().host() + ":" + wireMock.inside().port());
    Endpoint through = toxiproxy.proxy(Integer.parseInt(proxy.getListen().replaceFirst(".*:", "")));
    assertThat(show.ask("/call?" + through.url() + "/__admin/health")).contains("healthy");
    proxy.delete();
    await()
        .atMost(Show.PATIENCE)
        .until(() -> Show.get(toxiproxy.api(), "/metrics").contains("toxiproxy_proxy_"));

    if (Files.exists(Path.of("/proc/net/tcp6"))) {
      Set<Integer> ports =
          Set.of(
              postgres.address().outside().port(),
              wireMock.outside().port(),
              toxiproxy.api().port(),
              show.process().endpoint().port());
      assertThat(
              Listener.parse(
                  Files.readString(Path.of("/proc/net/tcp"))
                      + Files.readString(Path.of("/proc/net/tcp6"))))
          .filteredOn(listener -> ports.contains(listener.port()))
          .isNotEmpty()
          .allMatch(Listener::loopback);
    }
  }

  @Test
  final void openStagesShareNoServerAndLaterOnesGetThemWarm() {
    NeedsToxiproxy.on(name());
    Endpoint first = stage.toxiproxy().api();
    Endpoint second;
    try (Stage beside = runtime.stage()) {
      second = beside.toxiproxy().api();
    }

    assertThat(second).isNotEqualTo(first);
    assertThat(stage.toxiproxy().api()).isEqualTo(second);
  }

  private static String ask(Stage.Postgres server, String query) throws SQLException {
    String url =
        "jdbc:postgresql://127.0.0.1:"
            + server.address().outside().port()
            + "/"
            + Stage.POSTGRES_USER;
    try (Connection connection =
            DriverManager.getConnection(url, Stage.POSTGRES_USER, server.password());
        ResultSet rows = connection.createStatement().executeQuery(query)) {
      rows.next();
      return rows.getString(1);
    }
  }
}
