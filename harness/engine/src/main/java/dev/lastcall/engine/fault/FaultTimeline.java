package dev.lastcall.engine.fault;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.proxy.Route;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.SetupException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Applies and lifts a scenario's faults on time, and records what really happened. Call {@link
 * #prepare}, {@link #start} and {@link #finish}, in this order.
 */
public final class FaultTimeline {
  private final List<Injection> injections = new ArrayList<>();
  private final List<InjectorThreads> injectors = new ArrayList<>();
  private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
  private @Nullable RunClock clock;
  private @Nullable List<AppliedFault> results;

  /** Refuses, with a {@link SetupException}, faults that cannot be injected. Injects nothing. */
  public FaultTimeline(
      List<Fault> faults,
      Map<String, ? extends FaultTarget> dependencies,
      Map<String, Route> routes) {
    record Place(String target, boolean onNetwork) {}
    Map<Place, List<Injection>> byPlace = new LinkedHashMap<>();
    for (Fault fault : faults) {
      var injection = new Injection(injections.size(), fault);
      injections.add(injection);
      var place = new Place(fault.target(), EffectType.of(fault.effect()).onNetwork());
      byPlace.computeIfAbsent(place, first -> new ArrayList<>()).add(injection);
    }
    byPlace.forEach(
        (place, own) -> {
          FaultTarget dependency = requireNonNull(dependencies.get(place.target));

          Injector injector =
              place.onNetwork
                  ? NetworkFaults.of(requireNonNull(routes.get(place.target)), dependency, own)
                  : dependency.injector(own);
          injectors.add(new InjectorThreads(injector, own, e -> failure.compareAndSet(null, e)));
        });
  }

  /** Warms the admin calls, which harms nothing, and so can be done while the target starts. */
  public synchronized void warm() {
    injectors.forEach(InjectorThreads::warm);
  }

  /** Applies the faults that start at zero. Call it after the trial. */
  public synchronized void prepare() {
    warm();
    injectors.forEach(InjectorThreads::begin);
  }

  /**
   * Applies and lifts the other faults, in the background. A fault with no length lasts until
   * {@link #finish}.
   */
  public synchronized void start(RunClock runClock) {
    if (results == null) {
      clock = runClock;
      injectors.forEach(injector -> injector.start(runClock));
    }
  }

  /** Throws if a fault could not be applied, lifted or watched, also during {@link #finish}. */
  public void requireHealthy() {
    RuntimeException cause = failure.get();
    if (cause != null) {
      throw new SetupException("A fault could not be injected. " + cause.getMessage(), cause);
    }
  }

  /**
   * Lifts whatever is still on, and returns the faults in the scenario's order. One applied by
   * {@link #prepare} began before zero. Never throws, and returns the same when called again.
   */
  public synchronized List<AppliedFault> finish() {
    if (results == null) {
      RunClock times = Objects.requireNonNullElse(clock, RunClock.startingIn(Duration.ZERO));
      // An earlier interrupt must not cost the evidence. A new one ends the waits.
      boolean interrupted = Thread.interrupted();
      injectors.forEach(InjectorThreads::stop);
      injectors.forEach(InjectorThreads::finish);
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
      results = injections.stream().map(injection -> injection.result(times)).toList();
    }
    return results;
  }

  /**
   * The least time for which a latency fault held back a reply that left at a {@link
   * System#nanoTime}.
   */
  public Duration leastLatency(String dependency, long nanoTime) {
    Duration least = Duration.ZERO;
    for (Injection injection : injections) {
      if (injection.fault().target().equals(dependency)
          && injection.fault().effect() instanceof Effect.Latency latency
          && latency.by().compareTo(latency.jitter()) > 0
          && injection.spans().stream()
              .anyMatch(on -> on.from() <= nanoTime && nanoTime <= on.to())) {
        least = least.plus(latency.by().minus(latency.jitter()));
      }
    }
    return least;
  }

  List<Injection> injections() {
    return injections;
  }
}
