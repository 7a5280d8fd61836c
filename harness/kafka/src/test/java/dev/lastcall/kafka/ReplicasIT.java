package dev.lastcall.kafka;

import static dev.lastcall.kafka.BrokerBench.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.broker.BrokerClient;
import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Replicas in one group, which the test plays. */
@NeedsContainers
@Tag("examples")
class ReplicasIT {
  private BrokerBench bus;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    bus = new BrokerBench(folder);
    bus.start(Map.of("jobs", 2, "results", 1));
  }

  @AfterEach
  void close() {
    bus.endRun();
  }

  @ParameterizedTest
  @CsvSource({
    "classic,, exited without leaving",
    "classic, a, static members stayed",
    "consumer,, exited without leaving"
  })
  void onlyTheEndedReplicasMemberIsRemoved(String protocol, String instance, String said)
      throws Exception {
    var ended =
        bus.member(
            "workers",
            "jobs",
            instance == null
                ? Map.of("group.protocol", protocol)
                : Map.of("group.instance.id", instance));
    var living = bus.member("workers", "jobs", Map.of("group.protocol", protocol));
    until(
        () -> {
          Stream.of(ended, living).forEach(each -> each.poll(Duration.ofMillis(10)));
          return joined(ended) && joined(living) && bus.inbox.whyNotConsuming().isEmpty();
        });
    assertThat(members()).containsOnly(id(ended), id(living));
    assertThat(bus.inbox.consumers()).allMatch(it -> it.address().matches("[\\d.:a-f]+"));

    bus.inbox.replicaEnded(Set.of(id(ended), "one that has left"), bus);

    assertThat(members()).containsOnly(id(living));
    assertThat(bus.interventions).singleElement().asString().contains(said);
  }

  @Test
  void onlyATransactionThatStaysOpenIsAborted() throws Exception {
    var ended = bus.join("workers", "jobs", Map.of());
    var unused = begin("ended");
    var living = begin("living");

    bus.inbox.replicaEnded(Set.of(id(ended)), bus);
    ended.close();
    living.commitTransaction();
    living.beginTransaction();
    living.send(new ProducerRecord<>("results", "next")).get();
    until(
        () -> {
          bus.inbox.watch(bus);
          return bus.interventions.stream().anyMatch(it -> it.contains("a transaction open"));
        });

    assertThat(new Transactions(bus.cluster).open())
        .extracting(Transactions.Open::id)
        .containsOnly("living");
    living.commitTransaction();
  }

  @Test
  void replicasNeedAGroupAndAnInstanceIdEach() throws Exception {
    assertThatThrownBy(bus.inbox::consumers)
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("need a consumer group");

    bus.join("workers", "jobs", Map.of("group.instance.id", "same"));
    assertThat(members()).hasSize(1);
    bus.join("workers", "jobs", Map.of("group.instance.id", "same"));

    assertThatThrownBy(bus.inbox::consumers)
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("Two replicas have the group.instance.id \"same\"");
  }

  private KafkaProducer<String, String> begin(String id) throws Exception {
    var producer = bus.producer(Map.of("transactional.id", id));
    producer.initTransactions();
    producer.beginTransaction();
    producer.send(new ProducerRecord<>("results", id)).get();
    return producer;
  }

  private Set<String> members() throws InterruptedException {
    return bus.inbox.consumers().stream().map(BrokerClient::name).collect(Collectors.toSet());
  }

  private static boolean joined(KafkaConsumer<?, ?> consumer) {
    return consumer.groupMetadata().generationId() > 0;
  }

  private static String id(KafkaConsumer<?, ?> consumer) {
    return consumer.groupMetadata().memberId();
  }
}
