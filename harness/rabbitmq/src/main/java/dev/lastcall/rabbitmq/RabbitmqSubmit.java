package dev.lastcall.rabbitmq;

import dev.lastcall.engine.probe.ProbeAgent;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Editable;
import dev.lastcall.scenario.FileKey;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.KeyType;
import dev.lastcall.scenario.MessageRules;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A message that is published to RabbitMQ, for a queue or through an exchange. */
@FileKey(name = "rabbitmq", value = "A message that is published to RabbitMQ.")
public record RabbitmqSubmit(
    @FileKey(name = "to", value = "A rabbitmq dependency.") String broker,
    @FileKey("The queue that gets the message.") @Nullable String queue,
    @FileKey("The exchange that routes the message.") @Nullable String exchange,
    @FileKey(value = "The key by which the exchange routes it.", as = KeyType.LITERAL)
        @Nullable String routingKey,
    @FileKey(
            value = "The body, as quoted text. May hold ${id}.",
            as = KeyType.LITERAL,
            or = "${id}")
        String body,
    @FileKey("The message's headers.") Map<String, String> headers,
    @FileKey(value = "The form of ${id}.", or = "text") Submit.Ids ids,
    @FileKey(
            value = "A CSV file. Each task takes the next row, as ${data.COLUMN}.",
            as = KeyType.FILE)
        @Nullable Path data,
    @FileKey(value = "How long the broker may take to confirm.", as = KeyType.LENGTH, or = "10s")
        Duration timeout)
    implements Submit, Editable<RabbitmqSubmit> {
  public RabbitmqSubmit {
    headers = Collections.unmodifiableMap(new LinkedHashMap<>(headers));
  }

  @Override
  public Carrier carrier() {
    return Carrier.RABBITMQ;
  }

  @Override
  public void require(Key submit, Workload workload, Scenario scenario) {
    Key key = submit.then("rabbitmq");
    key.require(queue != null || exchange != null, "needs a queue or an exchange.");
    if (queue != null) {
      key.require(exchange == null, "takes a queue or an exchange, not both.");
      key.then("routing-key").require(routingKey == null, "is for an exchange, not a queue.");
      Names.require(key.then("queue"), queue);
    }
    if (exchange != null) {
      Names.require(key.then("exchange"), exchange);
    }
    key.then("routing-key").require(routingKey == null || Names.fits(routingKey), Names.TOO_LONG);
    for (String name : headers.keySet()) {
      Key header = key.then("headers", name);
      Names.require(header, name);
      header.require(!name.equalsIgnoreCase(ProbeAgent.HEADER), "is set by Lastcall.");
    }
    MessageRules.require(key, workload, scenario);
  }

  @Override
  public List<String> texts() {
    return Stream.concat(Stream.of(routingKey, body), headers.values().stream())
        .filter(Objects::nonNull)
        .toList();
  }
}
