package dev.lastcall.rabbitmq;

import dev.lastcall.engine.broker.BrokerLog;
import dev.lastcall.history.Task;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/** Turns what the tracer and the broker's events show into a log of one workload's messages. */
final class MessageTrail {
  private record Suspect(String queue, long nanos) {}

  private final Queue<Firehose.Copy> copies = new ConcurrentLinkedQueue<>();
  private final Queue<Sessions.Change> changes = new ConcurrentLinkedQueue<>();
  private final Set<List<String>> subscriptions = new HashSet<>();

  /** Dead letters that the target has read. It may yet send them back to be tried again. */
  private final Map<Integer, Suspect> suspects = new HashMap<>();

  MessageTrail(RunningBroker broker) {
    broker.sessions.listen(changes::add);
    broker.firehose.listen(
        copy -> {
          if (copy.message().task() != Task.NONE) {
            copies.add(copy);
          }
        });
  }

  /**
   * Reports what is new. The roles are asked for last, so that they know each queue in the news.
   */
  void report(Supplier<QueueRoles> present, BrokerLog log) {
    int newCopies = copies.size();
    int newChanges = changes.size();
    QueueRoles roles = present.get();
    for (int i = 0; i < newCopies; i++) {
      Firehose.Copy copy = copies.remove();
      copy.queues().forEach(queue -> report(copy, queue, roles, log));
    }
    for (int i = 0; i < newChanges; i++) {
      report(changes.remove(), roles, log);
    }
  }

  /** Forgets the channels that have closed since the last report, since the harness closed them. */
  void ignoreClosings() {
    changes.clear();
  }

  /** Reports the dead letters that the target has read, and has not sent back. */
  void conclude(BitSet left, BrokerLog log) {
    suspects.forEach(
        (task, suspect) -> {
          if (!left.get(task)) {
            log.deadLettered(task, suspect.nanos, DeadEnds.where(suspect.queue));
          }
        });
  }

  private void report(Firehose.Copy copy, String queue, QueueRoles roles, BrokerLog log) {
    Message message = copy.message();
    int task = message.task();
    if (roles.pending(queue, message)) {
      suspects.remove(task);
      if (copy.delivery()) {
        log.delivered(task, message.nanos());
      }
    } else if (roles.givenUp(queue, message)) {
      if (roles.isConsumed(queue)) {
        suspects.putIfAbsent(task, new Suspect(queue, message.nanos()));
      } else {
        log.deadLettered(task, message.nanos(), DeadEnds.where(queue));
      }
    }
  }

  /** The target has left once its last channel that took the workload's messages is closed. */
  private void report(Sessions.Change change, QueueRoles roles, BrokerLog log) {
    List<String> subscription = List.of(change.channel(), change.queue());
    if (change.opened()) {
      if (roles.entries.contains(change.queue()) && subscriptions.add(subscription)) {
        log.consumerJoined(change.nanos());
      }
    } else if (subscriptions.remove(subscription) && subscriptions.isEmpty()) {
      log.consumerLeft(change.nanos());
    }
  }
}
