package dev.lastcall.kafka;

import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Editable;
import dev.lastcall.scenario.FileKey;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.KeyType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One Kafka broker, empty but for these topics. */
@FileKey(name = "kafka", value = "An empty Kafka broker.")
public record KafkaDependency(
    @FileKey(value = "The topics to create, and how many partitions each has.", as = KeyType.COUNT)
        Map<String, Integer> topics,
    @FileKey("Replaces the default image.") @Nullable String image)
    implements Dependency, Editable<KafkaDependency> {

  /** Each partition gets a trial task. */
  private static final int MOST_PARTITIONS = 256;

  public KafkaDependency {
    topics = Collections.unmodifiableMap(new LinkedHashMap<>(topics));
  }

  @Override
  public void require(Key key) {
    topics.forEach(
        (name, partitions) -> {
          Key topic = key.then("topics", name);
          TopicNames.require(topic, name);
          topic.require(
              partitions <= MOST_PARTITIONS,
              "is over the limit of " + MOST_PARTITIONS + " partitions.");
        });
  }

  @Override
  public Carrier carrier() {
    return Carrier.KAFKA;
  }

  @Override
  public List<String> placeholders() {
    return List.of("bootstrap", "host", "port");
  }
}
