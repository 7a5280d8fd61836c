package dev.lastcall.kafka;

import dev.lastcall.engine.runtime.Waiting;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;

/** Ends open transactions, which hide every later record and hold back their group's offsets. */
record Transactions(Cluster cluster) {
  /** Another service's transaction is over by then. */
  private static final Duration ORDINARY = Duration.ofMillis(500);

  private static final Set<TransactionState> OPEN =
      Set.of(
          TransactionState.ONGOING,
          TransactionState.PREPARE_COMMIT,
          TransactionState.PREPARE_ABORT,
          TransactionState.PREPARE_EPOCH_FENCE);

  record Open(String id, long started) {}

  void abortAll() {
    abort(open());
  }

  /** Aborts what a target that has exited left open, and tells whether there was any. */
  boolean abortAbandoned() {
    Set<Open> left = open();
    Waiting.until(
        ORDINARY,
        () -> {
          left.retainAll(open());
          return left.isEmpty();
        });
    abort(left);
    return !left.isEmpty();
  }

  void abort(Set<Open> transactions) {
    if (!transactions.isEmpty()) {
      Cluster.get(cluster.admin.fenceProducers(transactions.stream().map(Open::id).toList()).all());
      Cluster.waitFor("transactions to end", () -> Collections.disjoint(open(), transactions));
    }
  }

  Set<Open> open() {
    var listed = cluster.admin.listTransactions(new ListTransactionsOptions().filterStates(OPEN));
    List<String> ids =
        Cluster.get(listed.all()).stream().map(TransactionListing::transactionalId).toList();
    Set<Open> open = new HashSet<>();
    Cluster.get(cluster.admin.describeTransactions(ids).all())
        .forEach(
            (id, it) -> {
              if (OPEN.contains(it.state())) {
                open.add(new Open(id, it.transactionStartTimeMs().orElse(0)));
              }
            });
    return open;
  }
}
