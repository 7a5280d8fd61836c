package dev.lastcall.rabbitmq;

import com.rabbitmq.client.DeliverCallback;
import java.io.IOException;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;

/** Takes every message out of queues that nothing else consumes any more. */
record Emptying(RunningBroker broker, BiConsumer<String, Message> sink) {
  /** Goes round until it finds nothing, since messages that expire move from queue to queue. */
  void empty(Collection<String> queues) {
    for (boolean found = true; found; ) {
      found = false;
      for (String queue : queues) {
        var tap = new Tap(broker.server, broker.connection, any -> {});
        try {
          found |= broker.server.askOfQueue(() -> take(tap, queue)).orElse(false);
        } finally {
          Server.release(tap.channel);
        }
      }
    }
  }

  /** It subscribes, since a quorum queue with a single active consumer cannot be polled. */
  private boolean take(Tap tap, String queue) throws IOException {
    var taken = new AtomicLong();
    // A prefetch limit keeps each flush short. What is not acknowledged comes in the next round.
    tap.channel.basicQos(1000);
    DeliverCallback each =
        (tag, message) -> {
          sink.accept(queue, Message.of(message));
          taken.set(message.getEnvelope().getDeliveryTag());
        };
    tap.channel.basicConsume(queue, false, each, tag -> {});
    long acknowledged = 0;
    for (boolean more = true; more; ) {
      more = tap.channel.messageCount(queue) > 0;
      tap.flush();
      long last = taken.get();
      if (last > acknowledged) {
        tap.channel.basicAck(last, true);
        acknowledged = last;
      }
    }
    return acknowledged > 0;
  }
}
