package dev.lastcall.check;

import dev.lastcall.history.History;
import dev.lastcall.history.Ledger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is worked out once for a run, or for one replica's part of it. */
final class RunFacts {
  final Ledger ledger;
  final Roles roles;
  final Pauses pauses;
  final OutcomeTimes times;

  /** Null for a whole run. */
  final @Nullable ReplicaView view;

  private @Nullable List<RunFacts> replicas;

  RunFacts(Ledger ledger, Pauses pauses, @Nullable ReplicaView view) {
    this.ledger = ledger;
    this.pauses = pauses;
    this.view = view;
    roles = new Roles(ledger);
    times = new OutcomeTimes(ledger, pauses);
  }

  /** Those of each replica's part of this run. The pauses are the whole run's. */
  List<RunFacts> replicas(Evidence whole) {
    if (replicas == null) {
      replicas = ReplicaView.of(whole).stream().map(this::of).toList();
    }
    return replicas;
  }

  private RunFacts of(ReplicaView replica) {
    History part = new ReplicaHistory(ledger, replica.life(), replica.tasks()).history();
    return new RunFacts(new Ledger(part), pauses, replica);
  }
}
