package dev.lastcall.engine.dependency.wiremock;

import dev.lastcall.engine.dependency.wiremock.CallRotation.Turn;
import dev.lastcall.engine.dependency.wiremock.StubServer.Stub;
import dev.lastcall.engine.fault.FaultChange;
import dev.lastcall.engine.fault.Injection;
import dev.lastcall.engine.fault.Injector;
import dev.lastcall.engine.fault.Witness;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Injects through WireMock. Each change is one overlay on top of the last. The journal names the
 * copy that served each call, and so the faults that the call met.
 */
final class StubFaults implements Injector, Witness {
  private static final int MOST_COPIES = 2_000;

  /** How long a covered overlay stays: WireMock fails a call whose stub goes while it is served. */
  private static final long LINGER_NANOS = Duration.ofSeconds(2).toNanos();

  private static final List<Turn> PLAIN = List.of(Turn.PLAIN);

  private final StubServer server;
  private final List<Injection> injections;
  private final int mostTurns;
  private final Queue<Laid> laid = new ConcurrentLinkedQueue<>();
  private List<Turn> current = PLAIN;
  private int overlays;

  private record Laid(int number, long at) {}

  StubFaults(StubServer server, List<Injection> injections) {
    this.server = server;
    this.injections = injections;
    mostTurns =
        FaultChange.plan(injections).stream()
            .mapToInt(c -> CallRotation.of(c.effects()).size())
            .max()
            .orElse(1);
    requirePossible(injections.get(0).fault().target());
  }

  @Override
  public void prepare() {
    server.journal().listen(this::credit);
    // An overlay that changes nothing takes WireMock through the code that a change will need.
    staged(PLAIN).run();
  }

  @Override
  public Runnable ready(FaultChange change) {
    List<Turn> turns = CallRotation.of(change.effects());
    return turns.equals(current) ? () -> {} : staged(turns);
  }

  @Override
  public void watch() {
    Laid oldest = laid.peek();
    if (oldest != null && System.nanoTime() - oldest.at() > LINGER_NANOS) {
      server.removeBelow(StubOverlay.NUMBER, laid.remove().number());
    }
  }

  @Override
  public void conclude() {
    server.journal().fetch();
  }

  @Override
  public List<Witness> witnesses() {
    return List.of(this);
  }

  private Runnable staged(List<Turn> turns) {
    int number = ++overlays;
    Runnable switchOn = new StubOverlay(server, turns, number).stage();
    return () -> {
      switchOn.run();
      current = turns;
      if (number > 1) {
        laid.add(new Laid(number, System.nanoTime()));
      }
    };
  }

  private void credit(StubCall call) {
    injections.stream()
        .filter(each -> call.faults().contains(each.id()))
        .forEach(each -> each.count(AppliedFault.Counter.CALLS, 1));
  }

  private void requirePossible(String name) {
    String subject = "A fault on a share of the calls to \"" + name + "\" ";
    for (Injection injection : injections) {
      if (FaultChange.share(injection.fault().effect()) < FaultChange.SMALLEST_SHARE) {
        throw new SetupException(
            subject
                + "needs a share of at least "
                + Words.percent(FaultChange.SMALLEST_SHARE)
                + ".");
      }
    }
    if (mostTurns == 1) {
      return;
    }
    for (Stub stub : server.stubs()) {
      if (stub.isStateful()) {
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
