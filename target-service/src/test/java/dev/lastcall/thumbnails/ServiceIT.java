package dev.lastcall.thumbnails;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The whole service in this JVM, on a real PostgreSQL. */
@Timeout(60)
class ServiceIT {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private static EmbeddedPostgres postgres;

  private final Map<String, String> env = new HashMap<>();
  private final Map<String, String> uploads = new ConcurrentHashMap<>();
  private HttpServer storage;
  private volatile boolean held;
  private volatile boolean bodyStalls;
  private Runnable shutdown = () -> {};
  private int port;

  @BeforeAll
  static void startDatabase() throws Exception {
    postgres = EmbeddedPostgres.start();
    execute(Files.readString(Path.of("schema.sql")));
  }

  @AfterAll
  static void stopDatabase() throws IOException {
    postgres.close();
  }

  @BeforeEach
  void startStorage() throws Exception {
    execute("truncate thumbnails, charges");
    storage = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    storage.createContext(
        "/",
        exchange -> {
          String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          if (bodyStalls) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().flush();
          } else if (!held) {
            String requestId = exchange.getRequestHeaders().getFirst("X-Request-Id");
            uploads.put(exchange.getRequestURI().getPath(), requestId + " " + body);
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
          }
        });
    storage.start();
    env.put("PORT", "0");
    env.put("DB_URL", postgres.getJdbcUrl("postgres", "postgres"));
    env.put("STORAGE_URL", "http://127.0.0.1:" + storage.getAddress().getPort());
    env.put("DRAIN_WINDOW", "0s");
    env.put("SWEEP_EVERY", "10ms");
  }

  @AfterEach
  void stop() {
    shutdown.run();
    storage.stop(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"false", "true"})
  void takes104OfABurstAndFinishesThemAfterARestart(String durable) throws Exception {
    env.put("DURABLE_INTAKE", durable);
    held = true;
    start();
    var replies =
        IntStream.range(0, 300)
            .mapToObj(n -> post("/thumbnails", "{\"id\": \"t" + n + "\", \"image\": \"Y2F0\"}"))
            .toList()
            .stream()
            .map(CompletableFuture::join)
            .toList();
    assertThat(replies).filteredOn(reply -> reply.statusCode() == 202).hasSize(104);
    assertThat(replies)
        .filteredOn(reply -> reply.statusCode() == 503)
        .hasSize(196)
        .allMatch(reply -> reply.headers().firstValue("Retry-After").isPresent());
    shutdown.run();
    assertThat(column("select state from thumbnails")).hasSize(104).containsOnly("pending");

    held = false;
    env.put("QUEUE", "20");
    start();
    Rig.await().until(() -> column("select id from thumbnails where state = 'done'").size() == 104);
    assertThat(column("select id from charges")).hasSize(104).doesNotHaveDuplicates();
    assertThat(uploads.values()).hasSize(104).containsOnly("request-1 cat");
  }

  @Test
  void givesUpOnAReplyWhoseBodyNeverEnds() throws Exception {
    env.put("STORAGE_TIMEOUT", "50ms");
    bodyStalls = true;
    start();
    assertThat(post("/previews", "{\"id\": \"a\"}").join().statusCode()).isEqualTo(202);
    Rig.await().until(() -> column("select state from thumbnails").equals(List.of("error")));
  }

  @Test
  void refusesBadRequests() throws Exception {
    start();
    assertThat(
            Stream.of(
                "",
                "[]",
                "{\"id\": \"a\"",
                "{\"id\": \"../a\"}",
                "{\"id\": \"a\", \"image\": \"?\"}"))
        .map(body -> post("/thumbnails", body).join().statusCode())
        .containsOnly(400);
    assertThat(post("/thumbnails", " ".repeat(TaskReader.MOST_BYTES + 1)).join().statusCode())
        .isEqualTo(413);
    assertThat(post("/health", "").join().statusCode()).isEqualTo(405);
    assertThat(post("/thumbnails/a", "").join().statusCode()).isEqualTo(404);
  }

  @Test
  void repeatedWritesChangeNothingAndAnUncommittedDraftLeavesNoRow() throws SQLException {
    try (TaskStore store = store()) {
      Task task = new Task("a", Kind.THUMBNAIL, null, "");
      store.finish(task, TaskStore.Outcome.DONE);
      store.finish(task, TaskStore.Outcome.DONE);
      store.finish(task, TaskStore.Outcome.ERROR);
      store.handBack(List.of(task, task));
      store.draft(Rig.task("rejected")).close();
    }
    assertThat(column("select id || ' ' || state from thumbnails")).containsExactly("a done");
    assertThat(column("select id from charges")).containsExactly("a");
  }

  @Test
  void aClaimLastsAsLongAsItsProcessIsConnected() throws SQLException {
    try (TaskStore other = store()) {
      try (TaskStore owner = store()) {
        try (TaskStore.Draft draft = owner.draft(Rig.task("accepted"))) {
          draft.commit();
        }
        other.handBack(List.of(Rig.task("swept")));
        assertThat(claim(owner, List.of())).containsExactly("swept");
        assertThat(claim(owner, List.of()))
            .as("after a reply that was lost")
            .containsExactly("swept");
        assertThat(claim(other, List.of())).isEmpty();
      }
      Rig.await().until(() -> claim(other, List.of()).equals(List.of("accepted", "swept")));
    }
  }

  @Test
  void processesThatClaimAtOnceNeverShareARow() throws SQLException {
    try (TaskStore one = store();
        TaskStore two = store()) {
      one.handBack(IntStream.range(0, 200).mapToObj(n -> Rig.task("t" + n)).toList());
      var first = CompletableFuture.supplyAsync(() -> claimAll(one));
      List<String> second = claimAll(two);
      assertThat(Stream.concat(first.join().stream(), second.stream()))
          .hasSize(200)
          .doesNotHaveDuplicates();
    }
  }

  private TaskStore store() {
    return new Parts().store(Settings.from(env).database());
  }

  private static List<String> claim(TaskStore store, List<String> except) {
    try {
      return store.claim(Kind.THUMBNAIL, except, 2).stream().map(Task::id).toList();
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  private static List<String> claimAll(TaskStore store) {
    List<String> taken = new ArrayList<>();
    for (boolean more = true; more; ) {
      more = taken.addAll(claim(store, taken));
    }
    return taken;
  }

  private void start() throws IOException {
    port =
        ThumbnailService.start(
            Settings.from(env),
            new Parts() {
              @Override
              protected void onSignal(Runnable hook) {
                shutdown = hook;
              }
            });
  }

  private CompletableFuture<HttpResponse<Void>> post(String path, String body) {
    return CLIENT.sendAsync(
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
            .header("X-Request-Id", "request-1")
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build(),
        HttpResponse.BodyHandlers.discarding());
  }

  private static void execute(String sql) throws SQLException {
    try (Connection connection = postgres.getPostgresDatabase().getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private static List<String> column(String query) throws SQLException {
    try (Connection connection = postgres.getPostgresDatabase().getConnection();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(1));
      }
      return values;
    }
  }
}
