package dev.lastcall.engine.http;

import com.sun.net.httpserver.HttpServer;
import dev.lastcall.engine.load.Arrivals;
import dev.lastcall.engine.load.TaskRows;
import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.load.TransportKind;
import dev.lastcall.engine.load.WarmUpBatch;
import dev.lastcall.engine.load.Wiring;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Tasks as HTTP/1.1 requests. */
public final class HttpKind implements TransportKind {
  private static final int BATCH = 50;
  private static final int ONE_CUT_IN = 200;

  /**
   * Each closed connection holds one of the machine's ports for a while. The JVM optimizes a method
   * after a little over 5,000 calls, so with fewer the load's own connections would set that off.
   */
  private static final int MOST_CONNECTIONS = 7_500;

  @Override
  public boolean carries(Submit submit) {
    return submit.carrier() == Carrier.HTTP;
  }

  @Override
  public Transport open(Workload workload, Wiring wiring) {
    return open(workload, wiring, new Arrivals(List.of(workload)).steep());
  }

  private static Transport open(Workload workload, Wiring wiring, boolean steep) {
    return new HttpTransport(
        RequestTemplate.of(workload, wiring.values()), wiring.portAdvice(), steep);
  }

  @Override
  public void require(Workload workload) {
    TaskRows.requireEachFits(
        workload,
        values -> {
          RequestTemplate template = RequestTemplate.of(workload, values);
          return cells -> {
            template.path(cells);
            template.headers(cells, (name, value) -> {});
            template.body(cells);
          };
        });
  }

  @Override
  public void warmUp(int tasks) throws IOException, InterruptedException {
    WarmUpBatch batch = batch(Submit.Connections.KEEP_ALIVE);
    HttpServer server = accepting();
    InetSocketAddress bound = server.getAddress();
    Endpoint to = new Endpoint(bound.getAddress().getHostAddress(), bound.getPort());
    try (Transport steep = open(batch.workload(), Wiring.NONE, true);
        Transport synchronous = open(batch.synchronous().workload(), Wiring.NONE);
        Transport fresh = open(batch(Submit.Connections.FRESH).workload(), Wiring.NONE)) {
      for (int n = 1; (n - 1) * BATCH < tasks; n++) {
        Transport usual = n % 2 == 0 ? steep : synchronous;
        batch.send(connects(n, tasks) ? fresh : usual, to, BATCH);
      }
    } finally {
      server.stop(0);
    }
  }

  /**
   * Whether the n-th batch opens connections, as a load does at its start. Such batches go on to
   * the end, since a busy compiler puts a method off until it is called again.
   */
  static boolean connects(int n, int tasks) {
    return n % Math.max(8, (tasks - 1) / MOST_CONNECTIONS + 1) == 0;
  }

  private static HttpServer accepting() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), BATCH * 2);
    AtomicInteger served = new AtomicInteger();
    server.createContext(
        "/",
        exchange -> {
          exchange.getRequestBody().readAllBytes();
          // A stop cuts many requests at once, and cold code would read them late.
          if (served.getAndIncrement() % ONE_CUT_IN != 0) {
            // Most servers send these, and the code that reads them must be warm too.
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            if (!exchange.getRequestHeaders().containsKey("Connection")) {
              exchange.getResponseHeaders().add("Connection", "keep-alive");
            }
            exchange.sendResponseHeaders(202, -1);
          }
          exchange.close();
        });
    server.start();
    return server;
  }

  private static WarmUpBatch batch(Submit.Connections connections) {
    Submit submit =
        Submit.Http.to("/")
            .with(Submit.Http::body, "{\"id\": \"${id}\"}")
            .with(Submit.Http::connections, connections);
    return WarmUpBatch.of(submit, BATCH);
  }
}
