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

  private final Queue<Laid> laid = new ConcurrentLinkedQueue<>();
  private List<Turn> current = PLAIN;
  private int overlays;

  private record Laid(int number, long at) {}

  StubFaults(StubServer server, List<Injection> injections) {
    this.server = server;
    this.injections = injections;
    requirePossible();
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

  private void requirePossible() {
    double least =
        injections.stream().mapToDouble(each -> each.fault().effect().share()).min().orElse(1);
    if (least < FaultChange.SMALLEST_SHARE) {
      throw refusal(
          "needs a share of at least %s.".formatted(Words.percent(FaultChange.SMALLEST_SHARE)));
    }
    int turns =
        FaultChange.plan(injections).stream()
            .mapToInt(change -> CallRotation.of(change.effects()).size())
            .max()
            .orElse(1);
    List<Stub> stubs = server.stubs();
    for (Stub stub : stubs) {
      if (turns > 1 && stub.isStateful()) {
        throw refusal(
            "cannot lie over "
                + stub.file()
                + ", which has a scenarioName. Leave out `share`, or use stubs without states.");
      }
    }
    if (turns > 1 && (long) turns * stubs.size() > MOST_COPIES) {
      throw refusal(
          "needs %s copies of each of %s stubs, above the limit of %s in all. "
                  .formatted(turns, stubs.size(), MOST_COPIES)
              + "Use a rounder share, such as 10% or 25%, or fewer stubs.");
    }
  }

  private SetupException refusal(String problem) {
    String name = injections.get(0).fault().target();
    return new SetupException("A fault on a share of the calls to \"" + name + "\" " + problem);
  }
}
