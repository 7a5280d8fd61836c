package dev.lastcall.engine.probe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.lastcall.engine.probe.subjects.Consumers;
import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.engine.runtime.Settings;
import dev.lastcall.history.Job;
import dev.lastcall.history.Receipt;
import dev.lastcall.history.Task;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.kafka.KafkaContainer;
import org.testcontainers.lifecycle.Startables;
import org.testcontainers.rabbitmq.RabbitMQContainer;
import org.testcontainers.utility.DockerImageName;

/** Older is Kafka's client 3 and Spring's listeners 3; newer is 4 of both. */
@Tag("examples")
@ParameterizedClass(name = "older: {0}")
@ValueSource(booleans = {true, false})
class ConsumersIT {
  private static KafkaContainer kafka;
  private static RabbitMQContainer rabbit;
  private static Watched seen;

  @Parameter boolean older;

  @BeforeAll
  static void startBrokers() {
    // The annotation asks the container runtime, which is built after this module.
    if (!DockerClientFactory.instance().isDockerAvailable()) {
      NeedsContainers.Condition.skip("ConsumersIT", "no engine answers");
      abort();
    }
    kafka = new KafkaContainer(image("kafka", "apache/kafka", "4.1.2"));
    rabbit = new RabbitMQContainer(image("rabbitmq", "rabbitmq", "4.2-management"));
    Startables.deepStart(kafka, rabbit).join();
  }

  @AfterAll
  static void stopBrokers() {
    Stream.of(kafka, rabbit).filter(Objects::nonNull).forEach(broker -> broker.stop());
  }

  @BeforeParameterizedClassInvocation
  static void run(boolean older, @TempDir Path tools) throws Exception {
    String[] words = {
      Consumers.class.getName(), "older-" + older, kafka.getBootstrapServers(), rabbit.getAmqpUrl()
    };
    seen = Jvm.runGeneration(older, tools, words);
  }

  @Test
  void takesEveryHook() {
    assertThat(seen.evidence().gap()).isNull();
  }

  @Test
  void givesAReceiptForEachDeliveryBeforeItsJobs() {
    List<Receipt> receipts = seen.evidence().receipts();
    IntStream published =
        IntStream.range(0, 62).filter(task -> task < 24 || task >= 50 || (task >= 30 && task < 42));
    assertThat(receipts)
        .extracting(Receipt::task)
        .containsExactlyInAnyOrderElementsOf(
            IntStream.concat(published, IntStream.of(2)).boxed().toList());
    for (Job job : seen.evidence().jobs()) {
      assertThat(
              job.task() == Task.NONE
                  || receipts.stream()
                      .anyMatch(it -> it.task() == job.task() && it.at() <= job.submitted()))
          .as("a receipt before %s", job)
          .isTrue();
    }
  }

  @Test
  void followsARecordOrWhatWasParsedFromIt() {
    assertThat(tasks("record-")).containsExactly(0, 1, 2);
    assertThat(tasks("parsed-")).containsExactly(4, 3, 5);
    assertThat(tasks("json-")).containsExactly(6, 7, 8);
    assertThat(tasks("all-")).containsExactly(12, 13, 14);
  }

  @Test
  void givesABatchNoIndexUntilItIsSplit() {
    assertThat(tasks("batch-")).containsExactly(-1);
    assertThat(tasks("each-")).containsExactly(9, 10, 11);
    assertThat(tasks("buffered-")).containsExactly(33, 34, 35, -1);
  }

  @Test
  void givesNoIndexToWorkThatIsOnlyNearARecord() {
    assertThat(tasks("other-")).hasSize(5).containsOnly(Task.NONE);
  }

  @Test
  void followsRabbitMqsDeliveriesAndGets() {
    assertThat(tasks("delivered-")).containsExactly(30, 31, 32);
    assertThat(tasks("got-")).containsExactly(39, 40, 41);
  }

  @Test
  void followsSpringsListeners() {
    assertThat(tasks("listener-")).containsExactly(50, 51, 52);
    assertThat(tasks("async-")).containsExactly(53, 54, 55);
    assertThat(tasks("simple-")).containsExactly(56, 57, 58);
    assertThat(tasks("direct-")).containsExactly(59, 60, 61);
  }

  @Test
  void samplesAThreadThatWaitsForAFullPool() {
    assertThat(tasks("full-")).containsExactly(18, 19, 20);
    assertThat(seen.requestStack(20)).contains("ArrayBlockingQueue.put", "KafkaTasks.intoFullPool");
    assertThat(seen.requestStack(23)).contains("Semaphore", "KafkaTasks.behindSemaphore");
    assertThat(seen.requestStack(38)).contains("ArrayBlockingQueue.put", "handleDelivery");
  }

  @Test
  void takesNothingOfTheClientsOrSpringsForTheApplications() {
    String own =
        "record- parsed- json- each- all- full- limited- delivered- buffered- stuffed- got-"
            + " listener- async- simple- direct-";
    assertThat(seen.poolsWithTasks()).containsExactlyInAnyOrder(own.split(" "));
    assertThat(seen.evidence().schedules()).isEmpty();
  }

  private static List<Integer> tasks(String pool) {
    return seen.jobs(pool).stream().map(Job::task).toList();
  }

  private static DockerImageName image(String setting, String official, String tag) {
    return DockerImageName.parse(Settings.get("image." + setting).orElse(official + ":" + tag))
        .asCompatibleSubstituteFor(official);
  }
}
