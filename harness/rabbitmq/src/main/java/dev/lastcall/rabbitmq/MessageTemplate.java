package dev.lastcall.rabbitmq;

import static dev.lastcall.scenario.Spelling.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.AMQP;
import dev.lastcall.engine.http.MessageText;
import dev.lastcall.engine.load.TaskValues;
import dev.lastcall.engine.probe.ProbeAgent;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Workload;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes each task's message. */
final class MessageTemplate {
  private static final String CONTENT_TYPE = "content-type";
  private static final int PERSISTENT = 2;

  /** A message that is ready to be published. */
  @SuppressWarnings("ArrayRecordComponent") // Messages are never compared.
  record Filled(String routingKey, AMQP.BasicProperties properties, byte[] body) {}

  final String exchange;

  /** The routing key, or null if it differs from task to task. */
  final @Nullable String fixedKey;

  private final MessageText key;
  private final MessageText body;
  private final String bodyType;
  private final Map<String, MessageText> headers;

  MessageTemplate(Workload workload, UnaryOperator<String> values) {
    var submit = (RabbitmqSubmit) workload.submit();
    String queue = submit.queue();
    String keyText =
        queue != null ? Placeholders.escape(queue) : requireNonNullElse(submit.routingKey(), "");
    exchange = requireNonNullElse(submit.exchange(), "");
    key = MessageText.plain(keyText, submit, values);
    fixedKey = Placeholders.names(keyText).isEmpty() ? key.fill(name -> null) : null;
    body = MessageText.body(submit.body(), submit, values);
    bodyType = MessageText.typeOf(submit.body());
    headers = MessageText.headers(workload, values);
  }

  Map<String, String> headers(TaskValues task) {
    Map<String, String> filled = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.forEach((name, text) -> filled.put(name, text.fill(task)));
    return filled;
  }

  Filled fill(TaskValues task, String id, int number) {
    Map<String, String> stated = headers(task);
    // Converters read the content type from a property, and not from a header.
    String type = requireNonNullElse(stated.remove(CONTENT_TYPE), bodyType);
    Map<String, Object> all = new HashMap<>(stated);
    all.put(ProbeAgent.HEADER, Integer.toString(number));
    return new Filled(
        fitting("The routing key", fixedKey != null ? fixedKey : key.fill(task)),
        new AMQP.BasicProperties.Builder()
            .contentType(fitting("The content type", type))
            .contentEncoding(UTF_8.name())
            .deliveryMode(PERSISTENT)
            .messageId(id)
            .headers(all)
            .build(),
        body.fill(task).getBytes(UTF_8));
  }

  private static String fitting(String what, String text) {
    if (!Names.fits(text)) {
      throw new SetupException(what + " " + quote(text) + " " + Names.TOO_LONG);
    }
    return text;
  }
}
