package dev.lastcall.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.broker.BrokerLog;
import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.dependency.DependencyBench;
import dev.lastcall.engine.load.Arrivals;
import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.load.Loads;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.history.Answer;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A real broker, with the test as its target. One server is shared by all tests of a JVM. */
final class BrokerBench implements BrokerLog {
  static final ServiceRuntime RUNTIME = Runtimes.open("container");

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(RUNTIME::close));
  }

  final List<Integer> acknowledged = new ArrayList<>();
  final Map<Integer, String> dead = new HashMap<>();
  final List<String> interventions = new ArrayList<>();
  Cluster cluster;
  KafkaInbox inbox;

  private final DependencyBench bench;
  private final Deque<Runnable> closing = new ArrayDeque<>();
  private KafkaSubmit submit;

  BrokerBench(Path folder) throws IOException {
    bench = new DependencyBench(RUNTIME, folder);
  }

  /** Ends the last run, and starts one whose tasks go to the topic "jobs". */
  void start(Map<String, Integer> topics, Phase... load) {
    endRun();
    var run = bench.run(new KafkaDependency(topics, null));
    var broker = (RunningKafka) run.get(DependencyBench.NAME);
    cluster = broker.cluster();
    submit = KafkaSubmit.to(DependencyBench.NAME, "jobs");
    inbox = broker.inbox(Loads.of(submit, load), run::value);
    closing.push(inbox::close);
  }

  /** Sends so many tasks, which are numbered from 0, and requires that each is accepted. */
  void send(int count) throws InterruptedException {
    List<Workload> workloads = List.of(Loads.of(submit, new Phase.Burst(count)));
    var arrivals = new Arrivals(workloads);
    var driver = new Driver(workloads, arrivals, new TaskIds(arrivals, workloads), List.of(inbox));
    RunClock clock = RunClock.startingIn(Duration.ZERO);
    driver.drive(new Endpoint("unused", 1), clock);
    driver.awaitAnswers();
    assertThat(driver.tasks(clock.now())).allMatch(task -> task.answer() == Answer.ACCEPTED);
  }

  /** A member of a group, once it has been given partitions. */
  KafkaConsumer<String, String> join(String group, String topic, Map<String, Object> more) {
    var consumer = member(group, topic, more);
    until(() -> consumer.poll(Duration.ofMillis(10)).isEmpty() && !consumer.assignment().isEmpty());
    return consumer;
  }

  /** One that joins when it is polled. */
  KafkaConsumer<String, String> member(String group, String topic, Map<String, Object> more) {
    Map<String, Object> settings = cluster.settings(more);
    settings.putAll(
        Map.of("group.id", group, "auto.offset.reset", "earliest", "enable.auto.commit", false));
    var consumer =
        new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
    closing.push(consumer::close);
    consumer.subscribe(List.of(topic));
    return consumer;
  }

  KafkaProducer<String, String> producer(Map<String, Object> more) {
    var producer =
        new KafkaProducer<>(cluster.settings(more), new StringSerializer(), new StringSerializer());
    closing.push(() -> producer.close(Duration.ZERO));
    return producer;
  }

  static List<ConsumerRecord<String, String>> take(KafkaConsumer<String, String> from, int count) {
    List<ConsumerRecord<String, String>> records = new ArrayList<>();
    until(
        () -> {
          from.poll(Duration.ofMillis(10)).forEach(records::add);
          return records.size() >= count;
        });
    return records;
  }

  static void until(Callable<Boolean> condition) {
    assertThat(Waiting.until(Duration.ofSeconds(30), condition)).isTrue();
  }

  void endRun() {
    while (!closing.isEmpty()) {
      closing.pop().run();
    }
    bench.endRun();
  }

  @Override
  public void delivered(int task, long nanos) {
    throw new AssertionError("Kafka shows no delivery");
  }

  @Override
  public void acknowledged(int task, long nanos) {
    acknowledged.add(task);
  }

  @Override
  public void deadLettered(int task, long nanos, String where) {
    dead.put(task, where);
  }

  @Override
  public void consumerLeft(long nanos) {}

  @Override
  public void consumerJoined(long nanos) {}

  @Override
  public void intervened(String how) {
    interventions.add(how);
  }
}
