package dev.lastcall.websocket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastcall.engine.http.SelfSigned;
import dev.lastcall.engine.load.Sender;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.history.Task.Trouble;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.WebSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebSocketsIT {
  private static final WebSocket CHAT = WebSocket.at("/chat");
  private static final Duration BRIEFLY = Duration.ofMillis(100);

  private SSLContext tls;
  private ChatService service;
  private Sender sender;

  @AfterEach
  void close() throws Exception {
    sender.close();
    service.server.setStopTimeout(0);
    service.server.stop();
  }

  private Sender open(WebSocket socket, String endsWith) throws Exception {
    service = new ChatService(0, tls);
    sender = new Sender(socket, new Outcomes.Response(endsWith, null), service.port());
    return sender;
  }

  private static void assertEnded(Task task, Answer answer, int status, Trouble trouble) {
    assertThat(task)
        .extracting(Task::answer, Task::status, Task::trouble)
        .containsExactly(answer, status, trouble);
  }

  @ParameterizedTest
  @CsvSource({
    "close 1000,, ACCEPTED, 1000,",
    "close 1001,, ACCEPTED, 1001,",
    "close 1012,, ACCEPTED, 1012,",
    "close 1005,, ACCEPTED, 1000,",
    "close 1013,, REJECTED, 1013,",
    "close 1011,, ERRORED, 1011,",
    "drop,, UNKNOWN, 101, CUT",
    "say done, done, ACCEPTED, 1000,",
    "begin do;end ne, done, ACCEPTED, 1000,",
    "say done;say bye, done, ACCEPTED, 1000,",
    "ping, pong 1, ACCEPTED, 1000,",
    "say half;close 1001, done, ACCEPTED, 1001, ENDED_EARLY",
    "say do;say ne;close 1000, done, ACCEPTED, 1000, ENDED_EARLY"
  })
  void aSocketIsJudgedByItsCloseAndItsMessages(
      String orders, String endsWith, Answer answer, int status, Trouble trouble) throws Exception {
    assertEnded(open(CHAT.with(WebSocket::send, orders), endsWith).one(), answer, status, trouble);
  }

  @Test
  void eachTaskGoesToItsOwnReplica() throws Exception {
    open(WebSocket.at("/chat?${id}").with(WebSocket::send, "close 1000"), null);
    var other = new ChatService(0, tls);
    List<Task> tasks;
    try {
      tasks = Sender.answers(sender.share(4, other.port()));
    } finally {
      other.server.setStopTimeout(0);
      other.server.stop();
    }

    assertThat(tasks).extracting(Task::life).containsExactly(0, 1, 0, 1);
    for (Task task : tasks) {
      assertEnded(task, Answer.ACCEPTED, 1000, null);
      assertThat((task.life() == 0 ? service : other).heard).contains("query " + task.id());
    }
  }

  @Test
  void itIsHeldAndThenClosedByTheClient() throws Exception {
    Task task =
        open(
                WebSocket.at("/chat?q={${id}}")
                    .with(WebSocket::send, "hello ${id}")
                    .with(WebSocket::headers, Map.of("Sec-WebSocket-Protocol", "v1.chat"))
                    .with(WebSocket::hold, BRIEFLY),
                null)
            .one();

    assertEnded(task, Answer.ACCEPTED, 1000, null);
    assertThat(task.answered() - task.sent()).isGreaterThanOrEqualTo(BRIEFLY.toNanos() / 1000);
    await()
        .untilAsserted(
            () ->
                assertThat(service.heard)
                    .containsOnly(
                        "query q=%7B" + task.id() + "%7D", "hello " + task.id(), "closed 1000"));
  }

  @Test
  void aScenarioMayNameItsOwnCloseCodes() throws Exception {
    WebSocket own = CHAT.with(WebSocket::send, "close 4000").with(WebSocket::closes, Set.of(4000));
    assertEnded(open(own, null).one(), Answer.ACCEPTED, 4000, null);
  }

  @Test
  void aHandshakeMayBeRejected() throws Exception {
    assertEnded(open(WebSocket.at("/full"), null).one(), Answer.REJECTED, 503, null);
  }

  @Test
  void aClosedPortIsUnsent() throws Exception {
    open(CHAT, null);
    service.server.stop();
    assertEnded(sender.one(), Answer.UNSENT, 0, Trouble.REFUSED);
  }

  @Test
  void aPathWithNoSocketIsNamed() throws Exception {
    assertThat(open(WebSocket.at("/other"), null).explainTrial())
        .contains("404, and opened no WebSocket");
  }

  @Test
  @Tag("examples")
  void aSocketThatNobodyClosesAsksForAHold() throws Exception {
    assertThat(open(CHAT.with(WebSocket::patience, Duration.ofSeconds(3)), null).explainTrial())
        .contains("had not ended after 3 s", "set hold");
  }

  @Test
  @Tag("examples")
  void tlsTakesASelfSignedCertificate(@TempDir Path folder) throws Exception {
    tls = SelfSigned.forName("localhost", folder);
    WebSocket held = CHAT.with(WebSocket::hold, Duration.ZERO);

    assertEnded(open(held.with(WebSocket::tls, true), null).one(), Answer.ACCEPTED, 1000, null);
    try (Sender plain = new Sender(held, new Outcomes.Response(), service.port())) {
      assertThat(plain.explainTrial()).contains("tls: true");
    }
  }
}
