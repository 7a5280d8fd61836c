package dev.lastcall.engine.http;

import com.sun.net.httpserver.HttpServer;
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
import java.util.concurrent.atomic.AtomicInteger;

/** Tasks as HTTP/1.1 requests. */
public final class HttpKind implements TransportKind {
  private static final int BATCH = 50;

  /** Each closed connection holds one of the machine's ports for a while. */
  private static final int MOST_CONNECTIONS = 5_000;

  @Override
  public boolean carries(Submit submit) {
    return submit.carrier() == Carrier.HTTP;
  }

  @Override
  public Transport open(Workload workload, Wiring wiring) {
    return new HttpTransport(RequestTemplate.of(workload, wiring.values()), wiring.portAdvice());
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
    try (Transport keptAlive = open(batch.workload(), Wiring.NONE);
        Transport synchronous = open(batch.synchronous().workload(), Wiring.NONE);
        Transport fresh = open(batch(Submit.Connections.FRESH).workload(), Wiring.NONE)) {
      for (int n = 1; (n - 1) * BATCH < tasks; n++) {
        // The load begins by opening connections, so that code must be warm too.
        boolean connect = n % 8 == 0 && n / 8 * BATCH <= MOST_CONNECTIONS;
        Transport usual = n % 2 == 0 ? keptAlive : synchronous;
        batch.send(connect ? fresh : usual, to, BATCH);
      }
    } finally {
      server.stop(0);
    }
  }

  private static HttpServer accepting() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), BATCH * 2);
    AtomicInteger served = new AtomicInteger();
    server.createContext(
        "/",
        exchange -> {
          exchange.getRequestBody().readAllBytes();
          // The first cut request must not be timed by how long its code takes to load.
          if (served.getAndIncrement() != 0) {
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
