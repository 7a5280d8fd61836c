package dev.lastcall.engine.fault;

import dev.lastcall.engine.dependency.StubServer;
import dev.lastcall.engine.dependency.StubServer.Stub;
import dev.lastcall.engine.fault.Turns.Turn;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Injects through WireMock. Each change is one overlay on top of the last. The journal names the
 * copy that served each call, and so the faults that the call met.
 */
final class StubFaults implements Injector {
  private static final int MOST_COPIES = 5_000;
  private static final int WARM_UP_COPIES = 30;
  private static final List<Turn> PLAIN = List.of(Turn.PLAIN);

  private final StubServer server;
  private final List<Injection> injections;
  private final int mostTurns;
  private final AtomicInteger numbers = new AtomicInteger();
  private volatile List<Turn> current = PLAIN;
  private volatile int top;
  private int tidiedBelow;

  StubFaults(StubServer server, List<Injection> injections, List<Change> changes) {
    this.server = server;
    this.injections = injections;
    mostTurns = changes.stream().mapToInt(c -> Turns.of(c.effects()).size()).max().orElse(1);
    requirePossible(injections.get(0).fault().target());
  }

  @Override
  public void prepare() {
    server.listen(this::credit);
    if (mostTurns > 1) {
      server.adding(Overlay.states(mostTurns)).run();
    }
    // Overlays that change nothing take WireMock through the code that a change will need.
    for (int copies = 0; copies < WARM_UP_COPIES; copies += 5 + server.stubs().size()) {
      laying(mostTurns > 1 ? List.of(Turn.PLAIN, Turn.PLAIN) : PLAIN).run();
    }
    laying(PLAIN).run();
    watch();
  }

  @Override
  public Runnable ready(Change change) {
    List<Turn> turns = Turns.of(change.effects());
    return turns.equals(current) ? () -> {} : laying(turns);
  }

  @Override
  public void watch() {
    int newest = top;
    if (tidiedBelow < newest) {
      server.removeBelow(Overlay.NUMBER, newest);
      tidiedBelow = newest;
    }
  }

  @Override
  public void finish(Runnable lift) {
    lift.run();
    server.catchUp();
  }

  private Runnable laying(List<Turn> turns) {
    int number = numbers.incrementAndGet();
    Runnable add = server.adding(Overlay.of(server.stubs(), turns, number));
    return () -> {
      add.run();
      current = turns;
      top = number;
    };
  }

  private void credit(StubServer.Served call) {
    if (call.metadata().get(Overlay.FAULTS) instanceof List<?> ids && !ids.isEmpty()) {
      injections.stream().filter(each -> ids.contains(each.id())).forEach(Injection::touch);
    }
  }

  private void requirePossible(String name) {
    String subject = "A fault on a share of the calls to \"" + name + "\" ";
    for (Injection injection : injections) {
      if (Turns.share(injection.fault().effect()) < Turns.SMALLEST_SHARE) {
        throw new SetupException(
            subject + "needs a share of at least " + Words.percent(Turns.SMALLEST_SHARE) + ".");
      }
    }
    if (mostTurns == 1) {
      return;
    }
    for (Stub stub : server.stubs()) {
      if (stub.mapping().hasNonNull("scenarioName")) {
        throw new SetupException(
            subject
                + "cannot lie over "
                + stub.file()
                + ", which has a scenarioName. Leave out `share`, or use stubs without states.");
      }
    }
    if ((long) mostTurns * server.stubs().size() > MOST_COPIES) {
      throw new SetupException(
          subject
              + "needs "
              + mostTurns
              + " copies of each of "
              + server.stubs().size()
              + " stubs, above the limit of "
              + MOST_COPIES
              + " in all. Use a rounder share, such as 10% or 25%, or fewer stubs.");
    }
  }
}
