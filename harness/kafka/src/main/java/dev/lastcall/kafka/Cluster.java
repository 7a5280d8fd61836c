package dev.lastcall.kafka;

import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.proxy.ServerLost;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * Lastcall's way to a broker, past any fault. Each call is bounded, and fails as Kafka's own do.
 */
final class Cluster implements AutoCloseable {
  static final Duration LIMIT = Duration.ofSeconds(20);

  final String name;
  final Admin admin;
  final Lease server;

  Cluster(String name, Lease server) {
    this.name = name;
    this.server = server;
    int limit = (int) LIMIT.toMillis();
    admin =
        Admin.create(
            settings(Map.of("request.timeout.ms", limit, "default.api.timeout.ms", limit)));
  }

  /** A client's settings: these, and the way in. */
  Map<String, Object> settings(Map<String, Object> own) {
    Map<String, Object> all = new HashMap<>(own);
    all.putAll(KafkaSpec.login(server));
    // Describing a classic group takes a second try.
    all.put("retry.backoff.ms", 2);
    all.put("enable.metrics.push", false);
    all.put("metric.reporters", "");
    return all;
  }

  /** The topics, but for Kafka's own. */
  Set<String> topics() {
    return get(admin.listTopics().names());
  }

  /** The partitions of those of these topics that exist. */
  Set<TopicPartition> partitions(Collection<String> topics) {
    Set<TopicPartition> all = new HashSet<>();
    for (var described : admin.describeTopics(topics).topicNameValues().values()) {
      try {
        TopicDescription topic = get(described);
        topic.partitions().forEach(it -> all.add(new TopicPartition(topic.name(), it.partition())));
      } catch (UnknownTopicOrPartitionException absent) {
        // It may yet be created.
      }
    }
    return all;
  }

  /** The offset at which a reader of committed records has read all of each partition. */
  Map<TopicPartition, Long> ends(Set<TopicPartition> partitions) {
    var wanted = partitions.stream().collect(Collectors.toMap(it -> it, it -> OffsetSpec.latest()));
    Map<TopicPartition, Long> ends = new HashMap<>();
    get(admin.listOffsets(wanted, new ListOffsetsOptions(IsolationLevel.READ_COMMITTED)).all())
        .forEach((partition, end) -> ends.put(partition, end.offset()));
    return ends;
  }

  void createTopics(Map<String, Integer> topics) {
    List<NewTopic> wanted = new ArrayList<>();
    topics.forEach((topic, partitions) -> wanted.add(new NewTopic(topic, partitions, (short) 1)));
    get(admin.createTopics(wanted).all());
    waitFor("new topics", () -> topics().containsAll(topics.keySet()));
  }

  void deleteTopics(Set<String> topics) {
    get(admin.deleteTopics(topics).all());
    waitFor("topics to go", () -> Collections.disjoint(topics(), topics));
  }

  /** Does work for the engine, and throws what the engine expects. */
  <T> T ask(Supplier<T> work) throws InterruptedException {
    try {
      return work.get();
    } catch (KafkaException | SetupException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw e instanceof SetupException known ? known : lost(e);
    }
  }

  void tell(Runnable work) throws InterruptedException {
    ask(
        () -> {
          work.run();
          return true;
        });
  }

  ServerLost lost(Exception cause) {
    return new ServerLost(RunningDependency.title(name), cause);
  }

  static void waitFor(String what, Callable<Boolean> condition) {
    if (!Waiting.until(LIMIT, condition)) {
      throw new TimeoutException("waited " + Words.time(LIMIT) + " for " + what);
    }
  }

  /** The client ends each call within the limit. */
  static <T> T get(Future<T> call) {
    try {
      return call.get();
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e.getCause());
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
