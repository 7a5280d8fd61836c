package dev.lastcall.ledger;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.fault.FaultChange;
import dev.lastcall.engine.fault.Injection;
import dev.lastcall.engine.fault.Injector;
import dev.lastcall.engine.fault.Witness;
import dev.lastcall.engine.outcome.DependencyObserver;
import dev.lastcall.engine.outcome.Match;
import dev.lastcall.engine.outcome.Reading;
import dev.lastcall.engine.outcome.Source;
import dev.lastcall.engine.outcome.Sources;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.history.Sight;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Outcomes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * Books each order that it is sent. Its entries are the outcomes, and the witness of its faults.
 */
final class LedgerServer implements RunningDependency {
  private record Entry(String order, long nanoTime) {}

  private final String name;
  private final HttpServer http;
  private final List<Entry> entries = new CopyOnWriteArrayList<>();
  private volatile long delayNanos;

  LedgerServer(String name) {
    this.name = name;
    try {
      http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    http.createContext("/", this::book);
    http.start();
  }

  Endpoint endpoint() {
    return new Endpoint(
        http.getAddress().getAddress().getHostAddress(), http.getAddress().getPort());
  }

  private void book(HttpExchange call) throws IOException {
    try (call) {
      String order = new ObjectMapper().readTree(call.getRequestBody()).path("order").asText();
      LockSupport.parkNanos(delayNanos);
      entries.add(new Entry(order, System.nanoTime()));
      call.sendResponseHeaders(204, -1);
    }
  }

  @Override
  public void requireAlive() {}

  @Override
  public DependencyObserver observer(Sources run) {
    return (wanted, workloads) ->
        wanted instanceof LedgerKind.Entries source && source.of().equals(name)
            ? Optional.of(new Book())
            : Optional.empty();
  }

  @Override
  public Witness witness(List<Injection> faults) {
    return new Witness() {
      @Override
      public void conclude() {
        for (Entry entry : entries) {
          faults.forEach(
              fault ->
                  fault.countIfOn(AppliedFault.Counter.CALLS, 1, entry.nanoTime, entry.nanoTime));
        }
      }
    };
  }

  @Override
  public Injector injector(List<Injection> faults) {
    List<Witness> witnesses = List.of(witness(faults));
    return new Injector() {
      @Override
      public Runnable ready(FaultChange change) {
        return () ->
            delayNanos =
                change.all(Effect.Delay.class).stream()
                    .mapToLong(delay -> delay.by().toNanos())
                    .sum();
      }

      @Override
      public List<Witness> witnesses() {
        return witnesses;
      }
    };
  }

  @Override
  public void close() {
    http.stop(0);
  }

  private final class Book implements Source {
    @Override
    public boolean cumulative() {
      return true;
    }

    @Override
    public Sight sight() {
      return new Sight(Sight.Kind.UNKNOWN, true, false, false, 0, name);
    }

    @Override
    public boolean read(Reading reading, Consumer<Match> sink) {
      entries.forEach(entry -> sink.accept(Match.of(new Outcomes.Row(entry.order, null))));
      return true;
    }

    @Override
    public String advice() {
      return "The ledger needs the task's id as its order.";
    }
  }
}
