package dev.lastcall.rabbitmq;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What it means for a task that its message is in a queue. */
final class QueueRoles {
  private static final Pattern ERROR_QUEUE =
      Pattern.compile(
          "(?i)(?<![a-z])(dlq|dead|deadletters?|errors?|failed|parking|parkinglot|poison)(?![a-z])");

  final Topology topology;

  /** The queues that tasks are published to. */
  final Set<String> entries;

  private final Set<String> consumed;
  private final Set<String> outcomes;
  private final Set<String> retries = new HashSet<>();
  private final Set<String> deadLetters = new HashSet<>();

  /**
   * Works out the roles.
   *
   * @param consumed the queues that the target has taken messages from, or asked to
   * @param outcomes the queues that outcomes are read from
   */
  QueueRoles(Topology topology, Set<String> entries, Set<String> consumed, Set<String> outcomes) {
    this.topology = topology;
    this.entries = entries;
    this.consumed = consumed;
    this.outcomes = outcomes;
    for (int known = -1; known != retries.size(); ) {
      known = retries.size();
      for (String queue : topology.queues()) {
        if (!consumed.contains(queue)
            && !entries.contains(queue)
            && topology.deadLettersOf(queue).stream().anyMatch(this::leadsToTarget)) {
          retries.add(queue);
        }
      }
    }
    for (String queue : topology.queues()) {
      for (String next : topology.deadLettersOf(queue)) {
        // What a retry queue passes on to the target is tried again, and not given up.
        if (!(retries.contains(queue) && consumed.contains(next))) {
          deadLetters.add(next);
        }
      }
    }
  }

  /** Whether the target will be sent what is in a queue, perhaps after a wait in another. */
  boolean leadsToTarget(String queue) {
    return (consumed.contains(queue) || retries.contains(queue)) && !isStream(queue);
  }

  /** Whether a task whose message is in this queue is still to be done. */
  boolean pending(String queue, Message message) {
    return leadsToTarget(queue) && !outcomes.contains(queue) && !givenUp(queue, message);
  }

  boolean givenUp(String queue, Message message) {
    if (entries.contains(queue) || outcomes.contains(queue)) {
      return false;
    }
    if (consumed.contains(queue)) {
      return message.hasException() || (deadLetters.contains(queue) && message.died());
    }
    if (retries.contains(queue) && (topology.expires(queue) || message.expires())) {
      return false;
    }
    return deadLetters.contains(queue)
        || message.hasException()
        || ERROR_QUEUE.matcher(queue).find();
  }

  boolean isConsumed(String queue) {
    return consumed.contains(queue);
  }

  /** The queues in which a task's message may be, still to be done or given up. */
  List<String> mayHoldTasks() {
    return topology.queues().stream()
        .filter(it -> !isStream(it) && !outcomes.contains(it))
        .toList();
  }

  private boolean isStream(String queue) {
    return topology.type(queue).equals("stream");
  }

  /** The dead-letter queues that nothing reads, and from which nothing comes back. */
  Set<String> deadEnds() {
    return deadLetters.stream()
        .filter(queue -> !leadsToTarget(queue) && !isStream(queue))
        .filter(queue -> !entries.contains(queue) && !outcomes.contains(queue))
        .collect(Collectors.toSet());
  }
}
