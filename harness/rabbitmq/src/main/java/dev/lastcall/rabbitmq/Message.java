package dev.lastcall.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Delivery;
import dev.lastcall.engine.broker.MessageSource;
import dev.lastcall.engine.probe.ProbeAgent;
import dev.lastcall.history.Task;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the harness reads of a message, whether it has the message itself or the tracer's copy. */
@SuppressWarnings("ArrayRecordComponent") // Messages are never compared.
record Message(
    Map<?, ?> headers, @Nullable Object correlationId, boolean expires, byte[] body, long nanos) {
  static Message of(AMQP.BasicProperties properties, byte[] body) {
    return new Message(
        table(properties.getHeaders()),
        properties.getCorrelationId(),
        properties.getExpiration() != null,
        body,
        System.nanoTime());
  }

  static Message of(Delivery delivery) {
    return of(delivery.getProperties(), delivery.getBody());
  }

  static Message traced(Delivery copy) {
    Map<?, ?> properties = table(copy.getProperties().getHeaders().get("properties"));
    return new Message(
        table(properties.get("headers")),
        properties.get("correlation_id"),
        properties.containsKey("expiration"),
        copy.getBody(),
        System.nanoTime());
  }

  /** The number of its task, or {@link Task#NONE} if it is no task of the load. */
  int task() {
    try {
      int task = Integer.parseInt(String.valueOf(headers.get(ProbeAgent.HEADER)));
      return task >= 0 && task < ProbeAgent.FIRST_TRIAL ? task : Task.NONE;
    } catch (NumberFormatException notOurs) {
      return Task.NONE;
    }
  }

  /** Whether the broker has dead-lettered it at some time. */
  boolean died() {
    return headers.containsKey("x-death");
  }

  /** Whether it has the mark of Spring's RepublishMessageRecoverer. */
  boolean hasException() {
    return headers.containsKey("x-exception-stacktrace")
        || headers.containsKey("x-exception-message");
  }

  MessageSource.Message asOutcome() {
    // A task's number could be taken for another task's id.
    Stream<?> values =
        headers.entrySet().stream()
            .filter(header -> !ProbeAgent.HEADER.equals(header.getKey()))
            .map(Map.Entry::getValue);
    List<String> labels =
        Stream.concat(Stream.ofNullable(correlationId), values).map(String::valueOf).toList();
    return new MessageSource.Message(new String(body, UTF_8), labels, nanos);
  }

  private static Map<?, ?> table(@Nullable Object value) {
    return value instanceof Map<?, ?> map ? map : Map.of();
  }
}
