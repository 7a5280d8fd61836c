package dev.lastcall.engine.run;

import static dev.lastcall.history.Micros.NEVER;
import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.load.Clients;
import dev.lastcall.engine.load.Endpoints;
import dev.lastcall.engine.probe.ProbeReader;
import dev.lastcall.history.Life;
import dev.lastcall.history.ProbeEvidence;
import org.jspecify.annotations.Nullable;

/** A replica that has been launched, on the run's clock. */
final class ReplicaLife {
  final Replica replica;
  final RunParts parts;
  final LifeRecord record;
  private final RunClock clock;
  private final ProbeReader probe;
  private volatile @Nullable Clients clients;
  private boolean probeRead;

  ReplicaLife(Replica replica, RunClock clock) {
    this.replica = replica;
    this.clock = clock;
    parts = replica.parts;
    record = new LifeRecord(replica.life, clock.at(parts.launcher.startedNanos()));
    probe = new ProbeReader(parts.target, clock);
  }

  /** Gives it its share of the tasks, now that it is ready. */
  void join(Endpoints endpoints) {
    Endpoints.Member joined = endpoints.add(replica.life, parts.target.endpoint());
    var unused = parts.target.ended().whenComplete((ended, lost) -> joined.exitedAt(clock.now()));
    clients = joined;
    record.ready = clock.at(replica.readyNanos());
  }

  Clients clients() {
    return requireNonNull(clients);
  }

  boolean serving() {
    return record.ready != NEVER && record.terminating == NEVER && !parts.exited();
  }

  /** What its probe saw. It is read once, so ask only after its exit or at the end. */
  synchronized ProbeEvidence probe() {
    if (!probeRead) {
      probeRead = true;
      record.probe =
          parts.scenario.target().probe()
              ? probe.readLife(
                  parts.driver.tasks(clock.now()), parts.exited() ? NEVER : clock.now())
              : ProbeEvidence.absent("target.probe is false");
    }
    return record.probe;
  }

  Life finish() {
    probe.forget();
    return record.life(parts.target.digest(), parts.target.site().forwarded());
  }
}
