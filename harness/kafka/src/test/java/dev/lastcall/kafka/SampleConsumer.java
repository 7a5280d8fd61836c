package dev.lastcall.kafka;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A target that consumes the topic "jobs", in the way that its argument names. */
public final class SampleConsumer {
  private static final Duration POLL = Duration.ofMillis(100);
  private static volatile boolean stopping;

  private final String style;
  private final KafkaConsumer<String, String> consumer;
  private final ExecutorService pool = Executors.newSingleThreadExecutor();
  private final KafkaProducer<String, String> producer;

  private SampleConsumer(String style, String bootstrap) {
    this.style = style;
    boolean transacts = style.equals("transacts");
    Map<String, Object> reading =
        Map.of(
            "bootstrap.servers", bootstrap,
            "group.id", "workers",
            "group.protocol", transacts ? "consumer" : "classic",
            "enable.auto.commit", style.equals("auto-commits"),
            "max.poll.records", 5);
    consumer = new KafkaConsumer<>(reading, new StringDeserializer(), new StringDeserializer());
    Map<String, Object> writing =
        Map.of("bootstrap.servers", bootstrap, "transactional.id", UUID.randomUUID().toString());
    producer =
        transacts
            ? new KafkaProducer<>(writing, new StringSerializer(), new StringSerializer())
            : null;
  }

  public static void main(String[] args) throws Exception {
    CountDownLatch closed = new CountDownLatch(1);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(closed)));
    try {
      new SampleConsumer(args[0], System.getenv("BOOTSTRAP")).run();
    } finally {
      closed.countDown();
    }
  }

  private static void stop(CountDownLatch closed) {
    stopping = true;
    try {
      closed.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    if (producer != null) {
      producer.initTransactions();
    }
    if (style.equals("assigns")) {
      consumer.assign(List.of(new TopicPartition("jobs", 0), new TopicPartition("jobs", 1)));
    } else {
      consumer.subscribe(List.of("jobs"));
    }
    System.out.println("started");
    while (!stopping) {
      ConsumerRecords<String, String> records = consumer.poll(POLL);
      if (!records.isEmpty()) {
        handle(records);
      }
    }
    consumer.close();
  }

  private void handle(ConsumerRecords<String, String> records) {
    switch (style) {
      case "auto-commits" -> records.forEach(SampleConsumer::work);
      case "commits-first" -> {
        records.forEach(record -> pool.execute(() -> work(record)));
        consumer.commitSync();
      }
      case "transacts" -> transact(records);
      default -> {
        records.forEach(SampleConsumer::work);
        consumer.commitSync();
      }
    }
  }

  private void transact(ConsumerRecords<String, String> records) {
    producer.beginTransaction();
    records.forEach(record -> producer.send(new ProducerRecord<>("results", record.value())));
    producer.sendOffsetsToTransaction(records.nextOffsets(), consumer.groupMetadata());
    records.forEach(SampleConsumer::work);
    producer.commitTransaction();
  }

  private static void work(ConsumerRecord<String, String> record) {
    try {
      Thread.sleep(60);
      System.out.println("done " + record.value());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
