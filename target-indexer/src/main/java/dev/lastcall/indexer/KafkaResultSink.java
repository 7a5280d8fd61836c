package dev.lastcall.indexer;

import java.time.Duration;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.InterruptException;

/** Publishes outcomes to a topic. */
record KafkaResultSink(Producer<String, String> producer, String topic) implements ResultSink {
  static ResultSink open(IndexerSettings settings) {
    String topic = settings.results();
    return topic == null ? NONE : new KafkaResultSink(KafkaClients.producer(settings), topic);
  }

  @Override
  public void publish(String id, boolean added) throws InterruptedException {
    try {
      producer.send(new ProducerRecord<>(topic, ResultSink.json(id, added))).get();
    } catch (InterruptException e) {
      throw new InterruptedException(e.getMessage());
    } catch (ExecutionException e) {
      throw new IllegalStateException("Topic " + topic + " refuses results", e);
    }
  }

  /** Does not wait: a result that is still unsent belongs to a task that will be done again. */
  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }
}
