package dev.lastcall.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.broker.MessageSource;
import dev.lastcall.engine.outcome.Reading;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.header.Header;

/** The committed records of a topic to which the target publishes its outcomes. */
final class TopicSubscription implements MessageSource.Subscription {
  private final Cluster cluster;
  private final String topic;
  private final TopicReader reader;
  private final Queue<MessageSource.Message> arrived = new ConcurrentLinkedQueue<>();

  TopicSubscription(Cluster cluster, String topic) {
    this.cluster = cluster;
    this.topic = topic;
    reader =
        new TopicReader(
            cluster,
            true,
            (partition, records, nanos) -> records.forEach(it -> arrived.add(message(it, nanos))));
  }

  @Override
  public void read(Reading reading, Consumer<MessageSource.Message> sink)
      throws InterruptedException {
    cluster.tell(
        () -> {
          if (reading == Reading.EXITED) {
            new Transactions(cluster).abortAbandoned();
          }
          if (reading != Reading.LIVE) {
            reader.catchUp(Set.of(topic));
          }
          reader.requireWell();
          for (var next = arrived.poll(); next != null; next = arrived.poll()) {
            sink.accept(next);
          }
        });
  }

  private static MessageSource.Message message(
      ConsumerRecord<ByteBuffer, ByteBuffer> record, long nanos) {
    List<String> labels =
        new ArrayList<>(Stream.ofNullable(record.key()).map(TopicReader::text).toList());
    for (Header header : record.headers()) {
      if (header.value() != null) {
        labels.add(new String(header.value(), UTF_8));
      }
    }
    return new MessageSource.Message(TopicReader.text(record.value()), labels, nanos);
  }

  @Override
  public String advice() {
    try {
      Set<String> topics = cluster.topics();
      return topics.contains(topic)
          ? "Only committed records count. The broker's topics: " + TopicNames.listed(topics) + "."
          : TopicNames.missing(cluster.name, topic, topics);
    } catch (KafkaException e) {
      throw cluster.lost(e);
    }
  }

  @Override
  public void close() {
    reader.close();
  }
}
