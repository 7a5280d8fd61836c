package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.Consumers.use;
import static dev.lastcall.engine.probe.subjects.SubjectParts.NOTHING;
import static dev.lastcall.engine.probe.subjects.SubjectParts.check;
import static dev.lastcall.engine.probe.subjects.SubjectParts.finish;
import static dev.lastcall.engine.probe.subjects.SubjectParts.pool;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.probe.subjects.Consumers.Order;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Poll loops, each of which gets three tasks in one batch and has a pool named after it. */
@SuppressWarnings("FutureReturnValueIgnored")
final class KafkaTasks {
  private interface Loop {
    void handle(ConsumerRecords<String, String> batch, ThreadPoolExecutor pool) throws Exception;
  }

  private final String run;
  private final KafkaProducer<String, String> producer;
  private final KafkaConsumer<String, String> consumer;
  private final TopicPartition partition;
  final Map<String, Object> settings = new HashMap<>();

  KafkaTasks(String run, String address) {
    this.run = run;
    settings.put("bootstrap.servers", address);
    settings.put("linger.ms", 60_000);
    producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
    settings.put("key.deserializer", StringDeserializer.class);
    settings.put("value.deserializer", StringDeserializer.class);
    settings.put("auto.offset.reset", "earliest");
    consumer = new KafkaConsumer<>(settings);
    partition = new TopicPartition(run + "-plain", 0);
  }

  void run() throws Exception {
    publish("plain", 0, 0);
    consumer.assign(List.of(partition));
    loop(0, pool("record-"), (batch, pool) -> batch.forEach(it -> pool.submit(() -> use(it))));
    consumer.seek(partition, 2);
    check(poll().count() == 1);
    loop(3, pool("parsed-"), KafkaTasks::parseFirst);
    loop(6, pool("json-"), KafkaTasks::asMaps);
    loop(9, pool("batch-"), KafkaTasks::wholeBatch);
    loop(12, pool("all-"), this::allAtOnce);
    loop(15, pool("other-"), KafkaTasks::otherWork);
    loop(18, Blocked.waitingPool("full-"), KafkaTasks::intoFullPool);
    loop(21, pool("limited-"), KafkaTasks::behindSemaphore);
    consumer.close();
  }

  /** Publishes tasks as one batch, and returns the topic. */
  String publish(String name, int first, int count) {
    String topic = run + "-" + name;
    producer.partitionsFor(topic);
    for (int task = first; task < first + count; task++) {
      var record = new ProducerRecord<>(topic, "key", Consumers.body(task));
      record.headers().add(Consumers.HEADER, Integer.toString(task).getBytes(UTF_8));
      producer.send(record);
    }
    producer.flush();
    return topic;
  }

  private void loop(int first, ThreadPoolExecutor pool, Loop loop) throws Exception {
    publish("plain", first, 3);
    var batch = poll();
    check(batch.count() == 3);
    loop.handle(batch, pool);
    consumer.poll(Duration.ZERO);
    finish(pool);
  }

  private ConsumerRecords<String, String> poll() {
    return consumer.poll(Duration.ofSeconds(60));
  }

  private static void parseFirst(ConsumerRecords<String, String> batch, ThreadPoolExecutor pool) {
    List<Order> orders = new ArrayList<>();
    batch.forEach(record -> orders.add(new Order(record.value())));
    Collections.swap(orders, 0, 1);
    orders.forEach(order -> CompletableFuture.runAsync(() -> use(order), pool));
  }

  private static void asMaps(ConsumerRecords<String, String> batch, ThreadPoolExecutor pool) {
    for (var record : batch) {
      var json = Map.of("order", Map.of("id", Consumers.id(record.value())));
      pool.execute(() -> use(json));
    }
  }

  private static void wholeBatch(ConsumerRecords<String, String> batch, ThreadPoolExecutor pool)
      throws Exception {
    var each = pool("each-");
    pool.submit(() -> batch.forEach(record -> each.execute(() -> use(record)))).get();
    finish(each);
  }

  private void allAtOnce(ConsumerRecords<String, String> batch, ThreadPoolExecutor pool)
      throws Exception {
    List<Callable<Long>> jobs = new ArrayList<>();
    batch.records(partition).forEach(record -> jobs.add(record::offset));
    pool.invokeAll(jobs);
  }

  /** Work that is submitted near a record, and is not its task's. */
  private static void otherWork(ConsumerRecords<String, String> batch, ThreadPoolExecutor pool)
      throws Exception {
    Order latest = new Order(Consumers.body(99));
    ConsumerRecord<String, String> last = null;
    for (var record : batch) {
      latest.id = Consumers.id(record.value());
      last = record;
      pool.execute(NOTHING);
    }
    var committed = last;
    pool.execute(() -> use(committed));
    Thread reporter = new Thread(() -> pool.execute(() -> use(latest)));
    reporter.start();
    reporter.join();
  }

  private static void intoFullPool(ConsumerRecords<String, String> batch, ThreadPoolExecutor pool) {
    for (var record : batch) {
      pool.execute(() -> Blocked.slowly(record.value(), 18));
    }
  }

  private static void behindSemaphore(
      ConsumerRecords<String, String> batch, ThreadPoolExecutor pool) {
    Semaphore room = new Semaphore(2);
    for (var record : batch) {
      room.acquireUninterruptibly();
      pool.execute(
          () -> {
            Blocked.slowly(record.value(), 21);
            room.release();
          });
    }
  }
}
