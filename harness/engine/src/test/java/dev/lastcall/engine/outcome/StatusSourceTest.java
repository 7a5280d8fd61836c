package dev.lastcall.engine.outcome;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.http.TargetClient;
import dev.lastcall.engine.load.Arrivals;
import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.load.Loads;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.load.TransportKind;
import dev.lastcall.engine.load.Wiring;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class StatusSourceTest {
  private static final int TASKS = 20;

  private final List<Workload> workloads = List.of(Loads.of(new Phase.Burst(TASKS)));
  private final TargetClient client = new TargetClient();
  private final Transport transport =
      TransportKind.of(workloads.get(0).submit()).open(workloads.get(0), Wiring.NONE);
  private final AtomicInteger asked = new AtomicInteger();
  private final CountDownLatch over = new CountDownLatch(1);
  private HttpServer target;

  /**
   * A source for a target that has accepted every task, and takes so long to say that it knows
   * none.
   */
  private StatusSource asking(Duration answerTime, Duration limit, Runnable whenAsked)
      throws IOException, InterruptedException {
    target = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), TASKS);
    target.createContext(
        "/jobs",
        exchange -> {
          exchange.getRequestBody().readAllBytes();
          exchange.sendResponseHeaders(202, -1);
          exchange.close();
        });
    target.createContext(
        "/status",
        exchange -> {
          asked.incrementAndGet();
          whenAsked.run();
          try (exchange) {
            if (!over.await(answerTime.toMillis(), TimeUnit.MILLISECONDS)) {
              exchange.sendResponseHeaders(404, -1);
            }
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        });
    target.start();
    var at = new Endpoint("127.0.0.1", target.getAddress().getPort());
    var arrivals = new Arrivals(workloads);
    var ids = new TaskIds(arrivals, workloads);
    var driver = new Driver(workloads, arrivals, ids, List.of(transport));
    driver.drive(at, RunClock.startingIn(Duration.ZERO));
    driver.awaitAnswers();
    return new StatusSource(
        new Outcomes.Status("/status/${id}", null),
        Map.of(),
        Set.of(0),
        new Sources(null, null, null, client, driver, ids, name -> "", null, () -> at),
        task -> false,
        limit);
  }

  @AfterEach
  void close() {
    over.countDown();
    target.stop(0);
    transport.close();
    client.close();
  }

  @Test
  void aReadingAsksAboutEachTaskAndOneThatWasNeverSent() throws Exception {
    StatusSource source = asking(Duration.ZERO, Duration.ofDays(1), () -> {});

    assertThat(source.read(Reading.LAST, match -> {})).isTrue();
    assertThat(asked).hasValue(TASKS + 1);
  }

  @Test
  void aReadingThatOutlastsItsLimitIsASetUpError() throws Exception {
    StatusSource source = asking(Duration.ofMillis(250), Duration.ZERO, () -> {});

    assertThatThrownBy(() -> source.read(Reading.LAST, match -> {}))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("outcomes.status answers too slowly");
    assertThat(asked).hasValueLessThan(TASKS);
  }

  @Test
  void anInterruptEndsTheWaitForAnAnswer() throws Exception {
    StatusSource source =
        asking(Duration.ofDays(1), Duration.ofDays(1), Thread.currentThread()::interrupt);

    assertThatThrownBy(() -> source.read(Reading.LAST, match -> {}))
        .isInstanceOf(InterruptedException.class);
  }
}
