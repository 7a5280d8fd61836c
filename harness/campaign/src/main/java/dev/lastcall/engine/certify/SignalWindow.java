package dev.lastcall.engine.certify;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;
import static java.util.Objects.requireNonNull;

import dev.lastcall.history.Span;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Words;
import dev.lastcall.scenario.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The stretch of a run in which a signal leaves every check of the scenario something to judge.
 * Outside it even a correct service is inconclusive, so moving the signal there would test nothing.
 *
 * @param bounds a sentence on why it begins where it does, and one on its end
 */
record SignalWindow(Span span, List<String> bounds) {
  /** Time for traffic to meet a change, whatever the scheduling. */
  private static final long LEAD = 300_000;

  private static final long NARROWEST = 50_000;

  private record Bound(long at, String why) {}

  /** The window of a scenario that has a stop. */
  static SignalWindow of(Scenario scenario, CertifyOptions options) {
    Stop stop = requireNonNull(scenario.stop());
    long own = stop.at() == null ? NEVER : micros(stop.at());
    Bound from = options.from() == null ? earliest(scenario, own) : asked(options.from());
    Bound until = options.until() == null ? latest(scenario, own) : asked(options.until());
    List<String> bounds =
        List.of(
            "The window begins at " + Words.time(from.at()) + ", " + from.why() + ".",
            "It ends at " + Words.time(until.at()) + ", " + until.why() + ".");
    if (until.at() - from.at() < NARROWEST) {
      throw new SetupException(
          "Scenario \""
              + scenario.name()
              + "\" leaves no room to move the signal. "
              + String.join(" ", bounds)
              + " Lengthen the load (after a burst, with a pause), or set --from and --until.");
    }
    return new SignalWindow(new Span(from.at(), until.at()), bounds);
  }

  private static Bound asked(Duration time) {
    return new Bound(micros(time), "as asked");
  }

  private static Bound earliest(Scenario scenario, long own) {
    List<Bound> bounds = new ArrayList<>();
    for (Fault fault : scenario.faults()) {
      bounds.add(new Bound(micros(fault.at()) + LEAD, "once the last fault has met traffic"));
    }
    for (Workload workload : scenario.workloads()) {
      LoadShape load = new LoadShape(workload);
      bounds.add(new Bound(load.offered(1, 0).orElse(0) + LEAD, "once the load is under way"));
      Expect expect = workload.expect();
      if (expect.capacity() != null) {
        // Twice the capacity fills it even if the target finishes half of what comes.
        long since = Math.max(load.heaviestStart(), firstFault(scenario));
        long capacity = (long) expect.capacity() * scenario.replicas();
        long full =
            load.offered(2 * capacity, since)
                .orElse(load.offered(capacity, load.heaviestStart()).orElse(since));
        bounds.add(new Bound(full + LEAD, "once the load can have filled expect.capacity"));
      } else if (expect.rejections() != null
          && expect.rejections().within() != null
          && own != NEVER) {
        bounds.add(
            new Bound(
                own, "the scenario's own stop, by when expect.rejections has met a rejection"));
      }
      if (expect.recovery() != null && own != NEVER) {
        bounds.add(
            new Bound(own, "the scenario's own stop, by when expect.recovery has been tested"));
      }
    }
    Bound bound = Collections.max(bounds, Comparator.comparingLong(Bound::at));
    // The estimates are cautious, and the scenario's own stop has to be conclusive anyway.
    return bound.at() > own ? new Bound(own, "the scenario's own stop") : bound;
  }

  private static long firstFault(Scenario scenario) {
    return scenario.faults().stream().mapToLong(fault -> micros(fault.at())).min().orElse(0);
  }

  private static Bound latest(Scenario scenario, long own) {
    Stop stop = requireNonNull(scenario.stop());
    long length = micros(scenario.length());
    List<Bound> bounds = new ArrayList<>(List.of(new Bound(length, "with the load")));
    // A rollout's load goes on for as long as it is needed.
    boolean loadEnds = stop.rollout() == null;
    if (stop.kubernetes() != null && loadEnds) {
      bounds.add(
          new Bound(
              length - micros(stop.kubernetes().traffic()), "while load is left for stop.traffic"));
    }
    for (Workload workload : scenario.workloads()) {
      Expect expect = workload.expect();
      if (expect.intake() != null && (loadEnds || micros(workload.length()) < length)) {
        bounds.add(
            new Bound(
                micros(workload.length()) - micros(expect.intake()) - LEAD,
                "while load is left to test expect.intake"));
      }
      if (expect.interrupt() != null) {
        bounds.add(
            new Bound(
                endOfFaults(scenario), "with the faults that leave tasks for expect.interrupt"));
      }
    }
    Bound bound = Collections.min(bounds, Comparator.comparingLong(Bound::at));
    return own != NEVER && bound.at() < own ? new Bound(own, "the scenario's own stop") : bound;
  }

  private static long endOfFaults(Scenario scenario) {
    return scenario.faults().stream()
        .mapToLong(
            fault -> fault.length() == null ? NEVER : micros(fault.at().plus(fault.length())))
        .max()
        .orElse(NEVER);
  }
}
