package dev.lastcall.kafka;

import static dev.lastcall.kafka.BrokerBench.take;
import static dev.lastcall.kafka.BrokerBench.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.load.Loads;
import dev.lastcall.engine.outcome.Reading;
import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a real broker shows of a consumer, which the test plays. */
@NeedsContainers
@Tag("examples")
class InboxIT {
  private BrokerBench bus;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    bus = new BrokerBench(folder);
  }

  @AfterEach
  void close() {
    bus.endRun();
  }

  @Test
  void followsARecordThroughRetriesToItsCommitOrItsDeadLetter() throws Exception {
    bus.start(Map.of("jobs", 1, "jobs-retry", 1, "jobs-dlt", 1));
    assertThat(bus.inbox.whyNotConsuming().orElseThrow()).contains("No group consumes");
    var first = bus.join("workers", "jobs", Map.of());
    var second = bus.join("workers-retry", "jobs-retry", Map.of());
    assertThat(bus.inbox.whyNotConsuming()).isEmpty();
    bus.send(5);

    var records = take(first, 5);
    var producer = bus.producer(Map.of());
    producer.send(copy(records.get(1), "jobs-retry")).get();
    producer.send(new ProducerRecord<>("jobs-retry", records.get(2).value())).get();
    producer.send(copy(records.get(3), "jobs-retry")).get();
    first.commitSync(Map.of(new TopicPartition("jobs", 0), new OffsetAndMetadata(4)));
    bus.inbox.watch(bus);
    assertThat(bus.acknowledged).containsExactly(0);

    producer.send(copy(take(second, 3).get(0), "jobs-dlt")).get();
    second.commitSync(Map.of(new TopicPartition("jobs-retry", 0), new OffsetAndMetadata(2)));
    assertThat(bus.inbox.left(bus).stream()).containsExactly(3, 4);
    assertThat(bus.acknowledged).containsExactly(0, 1, 2);
    assertThat(bus.dead).isEqualTo(Map.of(1, "topic \"jobs-dlt\""));
  }

  @Test
  void clearsWhatADeadTargetHeldAndReadsOnlyWhatItCommitted() throws Exception {
    bus.start(Map.of("jobs", 1, "results", 1));
    var consumer =
        bus.join("workers", "jobs", Map.of("group.protocol", "consumer", "group.instance.id", "a"));
    until(() -> bus.inbox.whyNotConsuming().isEmpty());
    bus.send(2);
    var producer = bus.producer(Map.of("transactional.id", "t", "compression.type", "zstd"));
    producer.initTransactions();
    for (var record : take(consumer, 2)) {
      producer.beginTransaction();
      producer.send(new ProducerRecord<>("results", "result " + record.offset())).get();
      var next = Map.of(new TopicPartition("jobs", 0), new OffsetAndMetadata(record.offset() + 1));
      producer.sendOffsetsToTransaction(next, consumer.groupMetadata());
      if (record.offset() == 0) {
        producer.commitTransaction();
      }
    }
    consumer.close();

    bus.inbox.lifeEnded(bus);

    assertThat(bus.interventions)
        .satisfiesExactly(
            it -> assertThat(it).contains("static members stayed in group \"workers\""),
            it -> assertThat(it).contains("a transaction open"));
    assertThat(bus.inbox.whyNotConsuming()).isPresent();
    assertThat(bus.inbox.left(bus).stream()).containsExactly(1);
    List<String> results = new ArrayList<>();
    try (var topic = new TopicSubscription(bus.cluster, "results")) {
      topic.read(Reading.EXITED, message -> results.add(message.body()));
    }
    assertThat(results).containsExactly("result 0");
  }

  @Test
  void theNextRunFindsTheSameBrokerEmpty() throws Exception {
    bus.start(Map.of("jobs", 1, "other", 1));
    var consumer = bus.join("workers", "jobs", Map.of("group.instance.id", "a"));
    assertThat(bus.inbox.whyNotConsuming()).isEmpty();
    bus.send(1);
    take(consumer, 1);
    consumer.commitSync();
    var producer = bus.producer(Map.of("transactional.id", "t"));
    producer.initTransactions();
    producer.beginTransaction();
    producer.send(new ProducerRecord<>("jobs", "open")).get();
    var login = bus.cluster.settings(Map.of());

    bus.start(Map.of("jobs", 2));

    assertThat(bus.cluster.settings(Map.of())).isEqualTo(login);
    assertThat(bus.cluster.topics()).containsExactly("jobs");
    assertThat(bus.cluster.ends(bus.cluster.partitions(Set.of("jobs"))).values())
        .containsExactly(0L, 0L);
    assertThat(new Groups(bus.cluster).all()).isEmpty();
    assertThat(new Transactions(bus.cluster).abortAbandoned()).isFalse();
  }

  @Test
  void publishesToPartitionsThatTheTargetAddsAsItStarts() throws Exception {
    bus.start(Map.of("jobs", 1));
    assertThat(bus.inbox.whyNotConsuming()).isPresent();
    bus.cluster.admin.createPartitions(Map.of("jobs", NewPartitions.increaseTo(3))).all().get();
    until(() -> bus.inbox.whyNotConsuming().isPresent() && bus.inbox.lanes() == 3);

    bus.send(3);

    assertThat(bus.cluster.ends(bus.cluster.partitions(Set.of("jobs"))).values())
        .containsExactly(1L, 1L, 1L);
  }

  @Test
  void publishesEachRecordOfADenseLoadOnce() throws Exception {
    bus.start(Map.of("jobs", 2), Loads.rate(10_000, 10_000, 1));
    assertThat(bus.inbox.whyNotConsuming()).isPresent();

    bus.send(10_000);

    assertThat(bus.cluster.ends(bus.cluster.partitions(Set.of("jobs"))).values())
        .containsExactly(5000L, 5000L);
    assertThat(bus.inbox.left(bus).cardinality()).isEqualTo(10_000);
  }

  @Test
  void refusesToGuessBetweenGroups() {
    bus.start(Map.of("jobs", 1));
    bus.join("a", "jobs", Map.of());
    bus.join("b", "jobs", Map.of());

    assertThatThrownBy(bus.inbox::whyNotConsuming)
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("\"a\", \"b\"", "submit.kafka.group");
  }

  @Test
  void anUnknownTopicIsASetUpErrorThatListsTheOthers() {
    bus.start(Map.of("job", 1, "results", 1));
    bus.join("workers", "job", Map.of());

    assertThatThrownBy(() -> until(() -> bus.inbox.whyNotConsuming().isEmpty()))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("no topic \"jobs\"", "Its topics: \"job\", \"results\".");
    try (var topic = new TopicSubscription(bus.cluster, "result")) {
      assertThat(topic.advice()).contains("no topic \"result\"", "Did you mean \"results\"?");
    }
  }

  private static ProducerRecord<String, String> copy(ConsumerRecord<String, String> of, String to) {
    return new ProducerRecord<>(to, null, of.key(), "no id here", of.headers());
  }
}
