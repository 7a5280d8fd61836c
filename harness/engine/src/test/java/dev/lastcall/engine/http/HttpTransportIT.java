package dev.lastcall.engine.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.load.Arrivals;
import dev.lastcall.engine.load.Dispatch;
import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.load.Loads;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.load.TransportKind;
import dev.lastcall.engine.load.Wiring;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The driver against a socket that misbehaves in ways that no HTTP server would. */
class HttpTransportIT {

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final AtomicInteger connections = new AtomicInteger();
  private final Map<Submit, Transport> transports = new HashMap<>();
  private final List<Dispatch> dispatched = new CopyOnWriteArrayList<>();
  private ServerSocket server;

  interface Behaviour {
    void reply(Socket socket) throws IOException;
  }

  @AfterEach
  void close() throws IOException {

    transports.values().forEach(Transport::close);
    server.close();
    threads.shutdownNow();
  }

  private static Behaviour sends(String reply) {
    return socket -> socket.getOutputStream().write(reply.getBytes(UTF_8));
  }

  private static Submit get(
      Submit.Connections connections, Submit.AssignedId assigned, long timeout) {
    return Submit.Http.to("/jobs/${id}")
        .with(Submit.Http::method, "GET")
        .with(Submit.Http::assignedId, assigned)
        .with(Submit.Http::connections, connections)
        .with(Submit.Http::timeout, Duration.ofMillis(timeout));
  }

  private void serve(Behaviour behaviour) throws IOException {
    server = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    threads.execute(
        () -> {
          try {
            while (true) {
              Socket socket = server.accept();
              connections.incrementAndGet();
              threads.execute(() -> converse(socket, behaviour));
            }
          } catch (IOException closed) {
            // The test is over.
          }
        });
  }

  private void converse(Socket socket, Behaviour behaviour) {
    try (socket) {
      BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        if (line.startsWith("GET ")) {
          requests.add(line);
        } else if (line.isEmpty()) {
          behaviour.reply(socket);
        }
      }
    } catch (IOException closed) {
      // The driver hung up.
    }
  }

  private List<Task> drive(Submit submit, int count) throws InterruptedException {
    List<Workload> workloads = List.of(Loads.of(submit, new Phase.Burst(count)));
    Arrivals arrivals = new Arrivals(workloads);
    Transport http =
        transports.computeIfAbsent(
            submit, key -> TransportKind.of(key).open(planned(workloads.get(0)), Wiring.NONE));
    Driver driver =
        new Driver(workloads, arrivals, new TaskIds(arrivals, workloads), List.of(watched(http)));
    driver.drive(
        new Endpoint("127.0.0.1", server.getLocalPort()), RunClock.startingIn(Duration.ZERO));
    driver.awaitAnswers();
    return driver.tasks(0);
  }

  /** The workload that the transport is opened for. */
  Workload planned(Workload sent) {
    return sent;
  }

  private Transport watched(Transport http) {
    return (Transport)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Transport.class},
            (proxy, method, args) -> {
              if (method.getName().equals("send")) {
                dispatched.add((Dispatch) args[0]);
              }
              return method.invoke(http, args);
            });
  }

  private Task one(Behaviour behaviour) throws Exception {
    serve(behaviour);
    return drive(get(Submit.Connections.KEEP_ALIVE, null, 30_000), 1).get(0);
  }

  @ParameterizedTest
  @CsvSource({
    "200, ACCEPTED",
    "202, ACCEPTED",
    "429, REJECTED",
    "503, REJECTED",
    "500, ERRORED",
    "401, ERRORED",
    "407, ERRORED",
    "307, ERRORED"
  })
  void aStatusIsAnAnswerAndNothingIsFollowed(int status, Answer answer) throws Exception {
    Task task =
        one(
            sends(
                "HTTP/1.1 " + status + " X\r\nLocation: /elsewhere\r\nContent-Length: 0\r\n\r\n"));
    assertThat(task.answer()).isEqualTo(answer);
    assertThat(task.status()).isEqualTo(status);
    assertThat(requests).hasSize(1);
  }

  @Test
  void aCutRequestIsUnknownAndNotSentAgain() throws Exception {
    Task task =
        one(
            socket -> {
              // A close that overtakes the end of the write cannot be told from one that came
              // first.
              await().until(dispatched.get(0)::written);
              socket.close();
            });
    assertThat(task.answer()).isEqualTo(Answer.UNKNOWN);
    assertThat(task.trouble()).isEqualTo(Task.Trouble.CUT);
    assertThat(requests).hasSize(1);
  }

  @Test
  void aResetIsToldFromAnOrderlyClose() throws Exception {
    Task task =
        one(
            socket -> {
              socket.setSoLinger(true, 0);
              socket.close();
            });
    assertThat(task.trouble()).isEqualTo(Task.Trouble.RESET);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Transfer-Encoding: chunked\r\n\r\n2\r\nok\r\n", "Content-Length: 9\r\n\r\nok"})
  void aReplyThatIsCutAfterItBeganKeepsItsStatus(String rest) throws Exception {
    serve(
        socket -> {
          sends("HTTP/1.1 200 X\r\n" + rest).reply(socket);
          socket.close();
        });
    Task task =
        drive(get(Submit.Connections.KEEP_ALIVE, new Submit.AssignedId.Json("/id"), 30_000), 1)
            .get(0);
    assertThat(task)
        .extracting(Task::answer, Task::status, Task::trouble)
        .containsExactly(Answer.UNKNOWN, 200, Task.Trouble.CUT);
  }

  @Test
  void aClosedPortIsUnsent() throws Exception {
    serve(Socket::close);
    server.close();
    threads.shutdown();
    assertThat(threads.awaitTermination(30, TimeUnit.SECONDS)).isTrue();
    assertThat(drive(get(Submit.Connections.KEEP_ALIVE, null, 30_000), 3))
        .extracting(Task::answer)
        .containsOnly(Answer.UNSENT);
  }

  @Test
  void garbageIsNotAnAnswer() throws Exception {
    assertThat(one(sends("\u0001\u0002 not http\r\n\r\n")).trouble())
        .isEqualTo(Task.Trouble.GARBLED);
  }

  @Test
  void aReplyWithoutEndIsCutShortAndStillCounts() throws Exception {
    Task task =
        one(
            socket -> {
              sends("HTTP/1.1 202 X\r\n\r\n").reply(socket);
              for (int megabytes = 0; megabytes < 1000; megabytes++) {
                socket.getOutputStream().write(new byte[1 << 20]);
              }
              requests.add("the driver read a gigabyte");
            });
    assertThat(task.answer()).isEqualTo(Answer.ACCEPTED);
    assertThat(requests).hasSize(1);
  }

  @Test
  void aSilentTargetNeverSlowsTheSchedule() throws Exception {
    CountDownLatch all = new CountDownLatch(50);
    List<Socket> waiting = new CopyOnWriteArrayList<>();
    serve(
        socket -> {
          waiting.add(socket);
          all.countDown();
        });
    Future<?> replies =
        threads.submit(
            () -> {
              all.await();
              for (Socket socket : waiting) {
                sends("HTTP/1.1 202 X\r\nContent-Length: 0\r\n\r\n").reply(socket);
              }
              return null;
            });
    assertThat(drive(get(Submit.Connections.KEEP_ALIVE, null, 30_000), 50))
        .extracting(Task::answer)
        .containsOnly(Answer.ACCEPTED);
    replies.get();
  }

  @Test
  void aTargetThatNeverRepliesIsGivenUp() throws Exception {
    serve(socket -> {});
    assertThat(drive(get(Submit.Connections.KEEP_ALIVE, null, 1500), 1).get(0).trouble())
        .isEqualTo(Task.Trouble.HUNG);
  }

  @ParameterizedTest
  @CsvSource({"KEEP_ALIVE, 1", "FRESH, 3"})
  void connectionsAreKeptOrFresh(Submit.Connections kind, int expected) throws Exception {
    serve(sends("HTTP/1.1 202 X\r\nContent-Length: 0\r\n\r\n"));
    for (int i = 0; i < 3; i++) {
      drive(get(kind, null, 30_000), 1);
    }
    assertThat(connections).hasValue(expected);
  }

  @Test
  void anAssignedIdIsReadFromTheReply() throws Exception {
    serve(
        sends(
"""
HTTP/1.1 202 X\r
Location: http://app/jobs/41/?x=1\r
Content-Length: 19\r
\r
{"job": {"id": 42}}\
"""));
    Function<Submit.AssignedId, Submit> from =
        source -> get(Submit.Connections.KEEP_ALIVE, source, 30_000);
    assertThat(drive(from.apply(new Submit.AssignedId.Location()), 1).get(0).id()).isEqualTo("41");
    assertThat(drive(from.apply(new Submit.AssignedId.Json("/job/id")), 1).get(0).id())
        .isEqualTo("42");
    assertThat(drive(from.apply(new Submit.AssignedId.Json("/id")), 1).get(0).trouble())
        .isEqualTo(Task.Trouble.GARBLED);
  }

  @ParameterizedTest
  @CsvSource({"Content-Length: 4,", "Connection: close, UNFRAMED"})
  void aReplyThatEndsWithItsConnectionIsNotKnownToBeWhole(String header, Task.Trouble trouble)
      throws Exception {
    serve(
        socket -> {
          sends("HTTP/1.1 200 X\r\n" + header + "\r\n\r\n\"id\"").reply(socket);
          socket.close();
        });
    Task task =
        drive(get(Submit.Connections.KEEP_ALIVE, new Submit.AssignedId.Json(""), 30_000), 1).get(0);
    assertThat(task)
        .extracting(Task::answer, Task::trouble, Task::replySize)
        .containsExactly(Answer.ACCEPTED, trouble, 4);
  }
}
