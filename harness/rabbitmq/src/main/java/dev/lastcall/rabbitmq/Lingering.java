package dev.lastcall.rabbitmq;

import static dev.lastcall.scenario.Spelling.quote;

import dev.lastcall.engine.broker.BrokerLog;
import dev.lastcall.scenario.Words;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Closes the connections that outlive their process, rather than wait for their heartbeat. */
final class Lingering {
  /** How long the broker gets to notice by itself that a life is over. */
  static final Duration NOTICING = Duration.ofSeconds(2);

  private final RunningBroker broker;

  /** Each with the {@link System#nanoTime} of its replica's end. */
  private final Map<String, Long> orphans = new HashMap<>();

  Lingering(RunningBroker broker) {
    this.broker = broker;
  }

  void orphaned(Set<String> connections) {
    connections.forEach(connection -> orphans.put(connection, System.nanoTime()));
  }

  void closeOverdue(BrokerLog log) {
    orphans.keySet().removeIf(connection -> !broker.sessions.isOpen(connection));
    Map.copyOf(orphans)
        .forEach(
            (connection, since) -> {
              if (System.nanoTime() - since >= NOTICING.toNanos()) {
                orphans.remove(connection);
                close(Set.of(connection), log);
              }
            });
  }

  void close(Set<String> connections, BrokerLog log) {
    connections.forEach(broker.server.management::closeConnection);
    log.intervened(
        "the target's connection to %s was still open %s after its exit, and Lastcall closed it. In production its messages would wait until the heartbeat ran out"
            .formatted(quote(broker.server.name), Words.time(NOTICING)));
  }
}
