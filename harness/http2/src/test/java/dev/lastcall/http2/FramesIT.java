package dev.lastcall.http2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.load.Sender;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.history.Task.Trouble;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Submit;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.http.MetaData;
import org.eclipse.jetty.http2.ErrorCode;
import org.eclipse.jetty.http2.HTTP2Session;
import org.eclipse.jetty.http2.api.Session;
import org.eclipse.jetty.http2.api.Stream;
import org.eclipse.jetty.http2.api.server.ServerSessionListener;
import org.eclipse.jetty.http2.frames.GoAwayFrame;
import org.eclipse.jetty.http2.frames.HeadersFrame;
import org.eclipse.jetty.http2.frames.ResetFrame;
import org.eclipse.jetty.http2.frames.SettingsFrame;
import org.eclipse.jetty.http2.server.RawHTTP2ServerConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each way of ending an HTTP/2 stream makes of its task. */
class FramesIT {
  private final List<Stream> streams = new CopyOnWriteArrayList<>();
  private int mostStreams = 100;
  private Server server;
  private Sender sender;

  @AfterEach
  void close() throws Exception {
    sender.close();
    server.stop();
  }

  private Sender serve(Consumer<Stream> behaviour) throws Exception {
    var listener =
        new ServerSessionListener() {
          @Override
          public Map<Integer, Integer> onPreface(Session session) {
            return Map.of(SettingsFrame.MAX_CONCURRENT_STREAMS, mostStreams);
          }

          @Override
          public Stream.Listener onNewStream(Stream stream, HeadersFrame frame) {
            streams.add(stream);
            behaviour.accept(stream);
            return Stream.Listener.AUTO_DISCARD;
          }
        };
    server = Servers.of(0, new RawHTTP2ServerConnectionFactory(listener));
    server.start();
    Submit submit = Submit.Http.to("/").with(Submit.Http::protocol, Submit.Protocol.H2C);
    sender = new Sender(submit, new Outcomes.Response(), Servers.port(server));
    return sender;
  }

  private Driver hold(int count) throws Exception {
    Driver driver = serve(stream -> {}).begin(count);
    await().pollInterval(Duration.ofMillis(5)).until(() -> streams.size() == count);
    return driver;
  }

  private static void reply(Stream stream, HttpFields headers, boolean last) {
    var head = new MetaData.Response(200, null, HttpVersion.HTTP_2, headers);
    stream.headers(new HeadersFrame(stream.getId(), head, null, last), Callback.NOOP);
  }

  private static void goAwayAfter(Stream last) {
    var sent = new Callback.Completable();
    var frame = new GoAwayFrame(last.getId(), ErrorCode.NO_ERROR.code, null);
    ((HTTP2Session) last.getSession()).goAway(frame, sent);
    sent.join();
  }

  private static void hangUp(Stream stream) {
    ((HTTP2Session) stream.getSession()).getEndPoint().shutdownOutput();
  }

  private static List<String> ends(Driver driver) throws InterruptedException {
    return Sender.answers(driver).stream()
        .map(task -> task.answer() + " " + task.trouble())
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "REFUSED_STREAM_ERROR, UNSENT, REFUSED",
    "CANCEL_STREAM_ERROR, UNKNOWN, ABORTED",
    "INTERNAL_ERROR, UNKNOWN, ABORTED",
    "NO_ERROR, UNKNOWN, ABORTED"
  })
  void aResetIsARefusalOnlyIfItSaysSo(ErrorCode code, Answer answer, Trouble trouble)
      throws Exception {
    serve(stream -> stream.reset(new ResetFrame(stream.getId(), code.code), Callback.NOOP));

    assertThat(sender.one())
        .extracting(Task::answer, Task::trouble)
        .containsExactly(answer, trouble);
    assertThat(streams).as("nothing is sent again").hasSize(1);
  }

  @Test
  void goAwayRefusesTheLaterStreamsAndLetsTheEarlierOnesFinish() throws Exception {
    Driver driver = hold(3);
    goAwayAfter(streams.get(0));
    reply(streams.get(0), HttpFields.EMPTY, true);

    assertThat(ends(driver))
        .containsExactlyInAnyOrder("ACCEPTED null", "UNSENT REFUSED", "UNSENT REFUSED");
    assertThat(streams).as("nothing is sent again").hasSize(3);
  }

  @Test
  void aStreamThatGoAwayTookAndThatNeverEndsIsCut() throws Exception {
    Driver driver = hold(2);
    goAwayAfter(streams.get(0));
    hangUp(streams.get(0));

    assertThat(ends(driver)).containsExactlyInAnyOrder("UNKNOWN ABORTED", "UNSENT REFUSED");
  }

  @Test
  void aConnectionThatEndsWithNoGoAwayCutsEveryStream() throws Exception {
    Driver driver = hold(2);
    hangUp(streams.get(0));

    assertThat(Sender.answers(driver)).hasSize(2).allMatch(Task::cut);
  }

  @Test
  void aLimitOnStreamsNeverHoldsATaskBack() throws Exception {
    mostStreams = 2;
    Driver driver = hold(9);
    streams.forEach(stream -> reply(stream, HttpFields.EMPTY, true));

    assertThat(ends(driver)).hasSize(9).containsOnly("ACCEPTED null");
  }

  @Test
  void aGrpcErrorInA200IsNotAccepted() throws Exception {
    serve(stream -> reply(stream, HttpFields.build().put("grpc-status", "12"), true));

    assertThat(sender.one().answer()).isEqualTo(Answer.ERRORED);
    assertThat(sender.explainTrial()).contains("a gRPC port", "submit: {grpc:");
  }
}
