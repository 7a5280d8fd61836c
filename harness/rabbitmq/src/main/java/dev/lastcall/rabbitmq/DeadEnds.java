package dev.lastcall.rabbitmq;

import static dev.lastcall.scenario.Spelling.quote;
import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.DeliverCallback;
import dev.lastcall.engine.broker.BrokerLog;
import dev.lastcall.history.Task;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Reads the dead-letter queues that the target does not, since the tracer shows no dead-lettering.
 * It acknowledges nothing, so the queues have every message again once it lets go.
 */
final class DeadEnds {
  private record Letter(String queue, Message message) {}

  private final RunningBroker broker;
  private final Map<String, Channel> held = new HashMap<>();
  private final Queue<Letter> letters = new ConcurrentLinkedQueue<>();

  DeadEnds(RunningBroker broker) {
    this.broker = broker;
  }

  /** Reads these queues, and lets go of any other. */
  void hold(Set<String> queues) {
    for (String queue : Set.copyOf(held.keySet())) {
      if (!queues.contains(queue)) {
        Server.release(requireNonNull(held.remove(queue)));
      }
    }
    queues.forEach(queue -> held.computeIfAbsent(queue, this::read));
  }

  boolean holdsAll(Set<String> queues) {
    return held.keySet().containsAll(queues);
  }

  void report(BrokerLog log) {
    for (Letter letter = letters.poll(); letter != null; letter = letters.poll()) {
      log.deadLettered(letter.message.task(), letter.message.nanos(), where(letter.queue));
    }
  }

  static String where(String queue) {
    return "queue " + quote(queue);
  }

  private Channel read(String queue) {
    Channel channel = broker.server.ask(broker.connection::createChannel);
    DeliverCallback keep =
        (tag, delivery) -> {
          Message message = Message.of(delivery);
          if (message.task() != Task.NONE) {
            letters.add(new Letter(queue, message));
          }
        };
    var unused =
        broker.server.askOfQueue(() -> channel.basicConsume(queue, false, keep, tag -> {}));
    return channel;
  }
}
