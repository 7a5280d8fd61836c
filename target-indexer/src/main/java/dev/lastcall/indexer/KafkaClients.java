package dev.lastcall.indexer;

import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** The settings of the two Kafka clients. */
final class KafkaClients {
  private KafkaClients() {}

  /** The most records of one poll. At half the queue, the workers stay busy while it is paused. */
  static int batch(IndexerSettings settings) {
    return Math.max(1, settings.queue() / 2);
  }

  static Duration maxPollInterval(IndexerSettings settings) {
    return settings.time("MAX_POLL_INTERVAL", "5m");
  }

  static Consumer<String, String> consumer(IndexerSettings settings) {
    Map<String, Object> config =
        Map.ofEntries(
            Map.entry("bootstrap.servers", settings.required("KAFKA_BOOTSTRAP")),
            Map.entry("group.id", settings.text("GROUP", "indexer")),
            // Auto-commit covers all that poll() has returned, finished or not.
            Map.entry("enable.auto.commit", false),
            Map.entry("auto.offset.reset", "earliest"),
            Map.entry("heartbeat.interval.ms", (int) settings.time("HEARTBEAT", "3s").toMillis()),
            Map.entry("max.poll.records", batch(settings)),
            Map.entry("max.poll.interval.ms", (int) maxPollInterval(settings).toMillis()));
    return new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer());
  }

  /** A producer that keeps trying while the broker is away, so that the pool fills and pauses. */
  static Producer<String, String> producer(IndexerSettings settings) {
    Map<String, Object> config =
        Map.ofEntries(
            Map.entry("bootstrap.servers", settings.required("KAFKA_BOOTSTRAP")),
            Map.entry("max.block.ms", Integer.MAX_VALUE),
            Map.entry("delivery.timeout.ms", Integer.MAX_VALUE));
    return new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
  }
}
