package dev.lastcall.kafka;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
  private static final List<String> DRAIN = List.of("auto-commits", "assigns", "gives-up");
  private static volatile boolean stopping;

  private final String style;
  private final KafkaConsumer<String, String> consumer;
  private final ExecutorService pool = Executors.newSingleThreadExecutor();
  private final KafkaProducer<String, String> producer;
  private boolean firstLife;
  private boolean loadBegun;

  private SampleConsumer(String style, String bootstrap) {
    this.style = style;
    boolean transacts = style.equals("transacts");
    Map<String, Object> reading =
        new HashMap<>(
            Map.of(
                "bootstrap.servers",
                bootstrap,
                "group.protocol",
                transacts ? "consumer" : "classic",
                "enable.auto.commit",
                style.equals("auto-commits"),
                "max.poll.records",
                5));
    if (style.equals("has-no-group")) {
      reading.put("auto.offset.reset", "earliest");
    } else {
      reading.put("group.id", "workers");
    }
    if (style.equals("gives-up")) {
      reading.put("group.instance.id", "worker-0");
    }
    consumer = new KafkaConsumer<>(reading, new StringDeserializer(), new StringDeserializer());
    Map<String, Object> writing = new HashMap<>(Map.of("bootstrap.servers", bootstrap));
    if (transacts) {
      writing.put("transactional.id", UUID.randomUUID().toString());
    }
    producer = new KafkaProducer<>(writing, new StringSerializer(), new StringSerializer());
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
    if (style.equals("transacts")) {
      producer.initTransactions();
    }
    if (style.equals("assigns") || style.equals("has-no-group")) {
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
      case "auto-commits", "has-no-group" -> records.forEach(this::work);
      case "commits-first" -> {
        records.forEach(record -> pool.execute(() -> work(record)));
        consumer.commitSync();
      }
      case "gives-up" -> {
        records.forEach(this::workOrGiveUp);
        producer.flush();
        consumer.commitSync();
      }
      case "transacts" -> transact(records);
      default -> {
        records.forEach(this::work);
        consumer.commitSync();
      }
    }
  }

  private void workOrGiveUp(ConsumerRecord<String, String> record) {
    if (record.value().endsWith("-7")) {
      var unused = producer.send(new ProducerRecord<>("jobs.dlq", record.value()));
    } else {
      work(record);
    }
  }

  private void transact(ConsumerRecords<String, String> records) {
    firstLife |=
        consumer.committed(consumer.assignment()).values().stream().allMatch(Objects::isNull);
    producer.beginTransaction();
    for (var record : records) {
      var unused = producer.send(new ProducerRecord<>("results", record.value()));
    }
    producer.sendOffsetsToTransaction(records.nextOffsets(), consumer.groupMetadata());
    // The load's second transaction stays open until the kill, which so cannot fall between two.
    pause(firstLife && loadBegun ? Long.MAX_VALUE : 0);
    records.forEach(record -> loadBegun |= isFirstOfLoad(record));
    records.forEach(this::work);
    producer.commitTransaction();
  }

  private void work(ConsumerRecord<String, String> record) {
    // One of each partition's first tasks spans the signal, so no stop falls between two polls.
    boolean spans = DRAIN.contains(style) && isFirstOfLoad(record);
    pause(spans ? 1000 : 60);
    System.out.println("done " + record.value());
  }

  private static boolean isFirstOfLoad(ConsumerRecord<String, String> record) {
    return record.value().matches("[^-]+-[12]");
  }

  private static void pause(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
