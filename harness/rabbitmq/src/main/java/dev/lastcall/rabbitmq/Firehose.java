package dev.lastcall.rabbitmq;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Delivery;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** The tracer's copy of each message that the target publishes or is sent. */
final class Firehose {
  private static final String FILTER = "lastcall-trace";

  /**
   * One copy.
   *
   * @param delivery whether the target was sent the message, and did not publish it
   * @param queues the one that it came from, or those that it was routed to
   * @param channel the name of the target's channel
   */
  record Copy(boolean delivery, List<String> queues, String channel, Message message) {}

  private final List<Consumer<Copy>> listeners = new CopyOnWriteArrayList<>();
  private final AtomicLong bytes = new AtomicLong();
  private final Tap tap;

  Firehose(Server server, Connection connection) {
    tap = new Tap(server, connection, this::hear);
    Map<String, Object> ofTarget = Map.of("x-match", "all", "user", Server.TARGET);
    server.ask(() -> tap.channel.exchangeDeclare(FILTER, "headers", false, false, true, null));
    server.ask(() -> tap.channel.queueBind(tap.queue, FILTER, "", ofTarget));
    server.ask(() -> tap.channel.exchangeBind(FILTER, "amq.rabbitmq.trace", "#"));
  }

  void listen(Consumer<Copy> listener) {
    listeners.add(listener);
  }

  /** Returns once the listeners have all that happened before the call. */
  void flush() {
    tap.flush();
  }

  /** How much the target's messages have weighed so far. Heartbeats do not count. */
  long bytes() {
    flush();
    return bytes.get();
  }

  private void hear(Delivery traced) {
    Map<String, Object> about = traced.getProperties().getHeaders();
    String key = traced.getEnvelope().getRoutingKey();
    boolean delivery = key.startsWith("deliver.");
    List<String> queues =
        about.get("routed_queues") instanceof List<?> routed
            ? routed.stream().map(String::valueOf).toList()
            : List.of(key.substring(key.indexOf('.') + 1));
    String channel = about.get("connection") + " (" + about.get("channel") + ")";
    var copy = new Copy(delivery, queues, channel, Message.traced(traced));
    bytes.addAndGet(Math.max(1, traced.getBody().length));
    listeners.forEach(listener -> listener.accept(copy));
  }
}
