package dev.lastcall.engine.load;

import com.sun.net.httpserver.HttpServer;
import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs the driver against a server of its own before the clock starts, since a cold JIT would make
 * the first second of the load late. The work is in proportion to the rate, and is done once a JVM.
 */
public final class WarmUp {
  private static final int FEWEST = 200;

  /** From this rate on, the driver needs optimized code, and this many tasks to get it. */
  private static final int STEEP = 12_000;

  private static final int TO_OPTIMIZE = 150_000;
  private static final int BATCH = 50;

  /** Each closed connection holds one of the machine's ports for a while. */
  private static final int MOST_CONNECTIONS = 5_000;

  private static final AtomicInteger done = new AtomicInteger();

  private WarmUp() {}

  public static void driver(TargetClient client, Arrivals coming)
      throws IOException, InterruptedException {
    int peak = coming.busiestSecond();
    // The command's launcher sets this. A JVM that runs someone's tests is left as it is.
    if (System.getProperty("lastcall.home") != null) {
      Optimizer.use(peak >= STEEP);
    }
    int wanted = peak >= STEEP ? TO_OPTIMIZE : Math.max(FEWEST, peak * 2);
    if (done.get() >= wanted) {
      return;
    }
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), BATCH * 2);
    AtomicInteger served = new AtomicInteger();
    server.createContext(
        "/",
        exchange -> {
          exchange.getRequestBody().readAllBytes();
          // The first cut request must not be timed by how long its code takes to load.
          if (served.getAndIncrement() != 0) {
            exchange.sendResponseHeaders(202, -1);
          }
          exchange.close();
        });
    server.start();
    try {
      List<Workload> batch = List.of(batch(Submit.Connections.KEEP_ALIVE));
      Arrivals arrivals = new Arrivals(batch);
      TaskIds ids = new TaskIds(arrivals, batch);
      RequestTemplate keptAlive = new RequestTemplate(batch.get(0), name -> "");
      RequestTemplate fresh = new RequestTemplate(batch(Submit.Connections.FRESH), name -> "");
      Endpoint to =
          new Endpoint(
              InetAddress.getLoopbackAddress().getHostAddress(), server.getAddress().getPort());
      for (int n = 1; done.getAndAdd(BATCH) < wanted; n++) {
        // The load begins by opening connections, so that code must be warm too.
        boolean connect = n % 8 == 0 && n / 8 * BATCH <= MOST_CONNECTIONS;
        Driver driver = new Driver(client, arrivals, ids, List.of(connect ? fresh : keptAlive));
        driver.drive(to, RunClock.startingIn(Duration.ZERO));
        driver.awaitAnswers();
      }
    } finally {
      server.stop(0);
    }
  }

  private static Workload batch(Submit.Connections connections) {
    Submit submit =
        Submit.Http.to("/")
            .with(Submit.Http::body, "{\"id\": \"${id}\"}")
            .with(Submit.Http::connections, connections);
    return Records.blank(Workload.class)
        .with(Workload::name, "warm-up")
        .with(Workload::submit, submit)
        .withLoad(List.of(new Phase.Burst(BATCH)));
  }
}
