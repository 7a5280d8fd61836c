package dev.lastcall.kafka;

import dev.lastcall.engine.probe.ProbeAgent;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Editable;
import dev.lastcall.scenario.FileKey;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.KeyType;
import dev.lastcall.scenario.MessageRules;
import dev.lastcall.scenario.Records;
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

/** A record that is published to a topic. */
@FileKey(name = "kafka", value = "A record on a Kafka topic.")
public record KafkaSubmit(
    @FileKey(name = "to", value = "A kafka dependency.") String broker,
    @FileKey("The topic that the target consumes.") String topic,
    @FileKey(value = "The record's value, as quoted text.", as = KeyType.LITERAL, or = "${id}")
        String value,
    @FileKey(value = "The record's key, which picks its partition.", as = KeyType.LITERAL)
        @Nullable String key,
    @FileKey("The record's headers.") Map<String, String> headers,
    @FileKey(value = "The form of ${id}.", or = "text") Ids ids,
    @FileKey(
            value = "A CSV file. Each task takes the next row, as ${data.COLUMN}.",
            as = KeyType.FILE)
        @Nullable Path data,
    @FileKey(value = "How long the broker may take to confirm.", as = KeyType.LENGTH, or = "10s")
        Duration timeout,
    @FileKey("The target's consumer group, if several read the topic.") @Nullable String group,
    @FileKey("Where the target puts what it gives up. Default: any topic named like a DLT.")
        @Nullable String deadLetter)
    implements Submit, Editable<KafkaSubmit> {

  public KafkaSubmit {
    headers = Collections.unmodifiableMap(new LinkedHashMap<>(headers));
  }

  /** A record for this topic, with every default. */
  public static KafkaSubmit to(String broker, String topic) {
    return Records.blank(KafkaSubmit.class)
        .with(KafkaSubmit::broker, broker)
        .with(KafkaSubmit::topic, topic);
  }

  @Override
  public Carrier carrier() {
    return Carrier.KAFKA;
  }

  @Override
  public void require(Key submit, Workload workload, Scenario scenario) {
    Key place = submit.then("kafka");
    MessageRules.require(place, workload, scenario);
    TopicNames.require(place.then("topic"), topic);
    if (deadLetter != null) {
      TopicNames.require(place.then("dead-letter"), deadLetter);
      place.then("dead-letter").require(!deadLetter.equals(topic), "must be another topic.");
    }
    for (String name : headers.keySet()) {
      place
          .then("headers", name)
          .require(!name.equalsIgnoreCase(ProbeAgent.HEADER), "is set by Lastcall. Remove it.");
    }
  }

  @Override
  public List<String> texts() {
    return Stream.concat(Stream.of(value, key), headers.values().stream())
        .filter(Objects::nonNull)
        .toList();
  }

  /** Whether a task's record on that topic has been given up. */
  boolean givesUpTo(String other) {
    return deadLetter != null
        ? other.equals(deadLetter)
        : !other.equals(topic) && TopicNames.isDeadLetters(other, topic);
  }
}
