package dev.lastcall.engine.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.lastcall.engine.load.Sender;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.history.Task.Trouble;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Submit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Streamed replies from the JDK's server. */
class StreamsIT {
  private static final Outcomes.Response DONE = new Outcomes.Response("[DONE]", null);
  private static final String EVENTS = "text/event-stream";

  private HttpServer server;
  private Sender sender;
  private Duration timeout = Duration.ofSeconds(30);

  @AfterEach
  void close() {
    sender.close();
    server.stop(0);
  }

  private Sender serve(Outcomes.Source outcomes, HttpHandler handler) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", handler);
    server.start();
    Submit submit = Submit.Http.to("/${id}").with(Submit.Http::timeout, timeout);
    sender = new Sender(submit, outcomes, server.getAddress().getPort());
    return sender;
  }

  /** Each byte is a chunk of its own. */
  private static OutputStream trickle(HttpExchange exchange, String type, byte[] bytes)
      throws IOException {
    exchange.getResponseHeaders().set("Content-Type", type);
    exchange.sendResponseHeaders(200, 0);
    OutputStream out = exchange.getResponseBody();
    for (byte each : bytes) {
      out.write(each);
      out.flush();
    }
    return out;
  }

  private static HttpHandler events(String text) {
    return exchange -> trickle(exchange, EVENTS, text.getBytes(UTF_8)).close();
  }

  private static void assertEnded(Task task, Answer answer, Trouble trouble) {
    assertThat(task).extracting(Task::answer, Task::trouble).containsExactly(answer, trouble);
  }

  @Test
  void aStreamThatEndsWithItsMarkerIsWhole() throws Exception {
    assertEnded(
        serve(DONE, events("data: 1\n\ndata: [DONE]\r\n\r\n")).one(), Answer.ACCEPTED, null);
  }

  @Test
  void aStreamThatIsClosedEarlyIsAcceptedAndNotWhole() throws Exception {
    assertEnded(serve(DONE, events("data: 1\n\n")).one(), Answer.ACCEPTED, Trouble.ENDED_EARLY);
    assertThat(sender.trial().reply()).isEqualTo("data: 1");
  }

  @Test
  void aStreamThatIsCutStaysCutEvenAfterItsMarker() throws Exception {
    serve(
        DONE,
        exchange -> {
          trickle(exchange, EVENTS, "data: [DONE]\n\n".getBytes(UTF_8));
          throw new IOException("the server closes the connection");
        });
    assertThat(sender.one()).matches(Task::cut).returns(Answer.UNKNOWN, Task::answer);
  }

  @Test
  void aRejectionNeedsNoMarker() throws Exception {
    serve(DONE, exchange -> exchange.sendResponseHeaders(503, -1));
    assertEnded(sender.one(), Answer.REJECTED, null);
  }

  @Test
  void aTextMayHoldTheTasksOwnId() throws Exception {
    serve(
        new Outcomes.Response(null, "done /${id};"),
        exchange -> events("done " + exchange.getRequestURI() + "; bye").handle(exchange));
    assertEnded(sender.one(), Answer.ACCEPTED, null);
  }

  @ParameterizedTest
  @CsvSource({
    "text/plain, UTF-8",
    "text/plain;charset=ISO-8859-1, ISO-8859-1",
    "text/plain; charset=\"utf-16\", UTF-16",
    "text/plain;charset=none, UTF-8"
  })
  void theReplyIsReadInItsCharset(String type, Charset charset) throws Exception {
    serve(
        new Outcomes.Response("terminé", null),
        exchange -> trickle(exchange, type, "c'est terminé\n".getBytes(charset)).close());
    assertEnded(sender.one(), Answer.ACCEPTED, null);
  }

  @ParameterizedTest
  @CsvSource({"[DONE],", "[DON, ENDED_EARLY"})
  void aLongReplyInGzipIsReadToItsEnd(String end, Trouble trouble) throws Exception {
    var packed = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(packed)) {
      gzip.write(("data\n".repeat(300_000) + end).getBytes(UTF_8));
    }
    serve(
        DONE,
        exchange -> {
          exchange.getResponseHeaders().set("Content-Encoding", "gzip");
          trickle(exchange, EVENTS, packed.toByteArray()).close();
        });
    assertEnded(sender.one(), Answer.ACCEPTED, trouble);
  }

  @Test
  void aStreamWithNoRuleIsNoted() throws Exception {
    assertEnded(
        serve(new Outcomes.Response(), events("data: 1\n\n")).one(),
        Answer.ACCEPTED,
        Trouble.STREAMED);
  }

  @Test
  void theTimeoutIsForTheWholeOfAStreamThatKeepsFlowing() throws Exception {
    timeout = Duration.ofMillis(500);
    serve(
        DONE,
        exchange -> {
          OutputStream out = trickle(exchange, EVENTS, new byte[0]);
          while (true) {
            out.write("data: more\n\n".getBytes(UTF_8));
          }
        });
    assertEnded(sender.one(), Answer.UNKNOWN, Trouble.HUNG);
  }
}
