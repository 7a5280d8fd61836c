package dev.lastcall.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.DeliverCallback;
import com.rabbitmq.client.Delivery;
import dev.lastcall.engine.runtime.Waiting;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** A channel with a queue of the harness's own, whose messages are handled in order. */
final class Tap {
  static final String PREFIX = "lastcall-tap-";

  final Channel channel;
  final String queue = PREFIX + UUID.randomUUID();
  private final Server server;
  private final Map<String, CompletableFuture<Boolean>> markers = new ConcurrentHashMap<>();

  Tap(Server server, Connection connection, Consumer<Delivery> handler) {
    this.server = server;
    channel = server.ask(connection::createChannel);
    server.ask(() -> channel.queueDeclare(queue, false, true, true, null));
    DeliverCallback sorter =
        (tag, message) -> {
          if (message.getEnvelope().getExchange().isEmpty()) {
            requireNonNull(markers.remove(new String(message.getBody(), UTF_8))).complete(true);
          } else {
            handler.accept(message);
          }
        };
    server.ask(() -> channel.basicConsume(queue, true, sorter, tag -> {}));
  }

  /** Returns once all that was on its way to this channel has been handled. */
  void flush() {
    String marker = UUID.randomUUID().toString();
    var arrived = new CompletableFuture<Boolean>();
    markers.put(marker, arrived);
    server.ask(
        () -> {
          synchronized (this) {
            channel.basicPublish("", queue, null, marker.getBytes(UTF_8));
          }
          return marker;
        });
    if (Waiting.within(Server.PATIENCE, arrived).isEmpty()) {
      throw server.late("pass on a message");
    }
  }
}
