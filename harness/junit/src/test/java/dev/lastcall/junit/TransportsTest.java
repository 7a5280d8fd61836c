package dev.lastcall.junit;

import static dev.lastcall.junit.Scenarios.burst;
import static dev.lastcall.junit.Scenarios.grpc;
import static dev.lastcall.junit.Scenarios.image;
import static dev.lastcall.junit.Scenarios.kafka;
import static dev.lastcall.junit.Scenarios.log;
import static dev.lastcall.junit.Scenarios.post;
import static dev.lastcall.junit.Scenarios.promises;
import static dev.lastcall.junit.Scenarios.queueMessages;
import static dev.lastcall.junit.Scenarios.rabbitmq;
import static dev.lastcall.junit.Scenarios.scenario;
import static dev.lastcall.junit.Scenarios.topicMessages;
import static dev.lastcall.junit.Scenarios.workload;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.files.write.ScenarioWriter;
import dev.lastcall.scenario.GrpcStatus;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Java states brokers and gRPC as a file does, and the file that a search saves says the same. */
class TransportsTest {
  private static final ScenarioSpec BASE = scenario("s").target(image("app")).load(burst(1));

  @TempDir Path folder;

  @Test
  void kafkaKeys() throws IOException {
    assertSame(
        BASE.dependency("bus", kafka().topic("jobs", 4).topic("done", 1).image("k:4"))
            .submit(
                kafka("bus", "jobs")
                    .value("do ${id}")
                    .key("k")
                    .header("Type", "job")
                    .group("g")
                    .deadLetter("dead")
                    .ids(Submit.Ids.UUID)
                    .timeout(ofSeconds(2)))
            .outcomes(topicMessages("bus", "done").id("/id").state("/state")),
        """
        target: {image: app}
        dependencies: {bus: {kafka: {topics: {jobs: 4, done: 1}, image: 'k:4'}}}
        submit:
          kafka: {to: bus, topic: jobs, value: 'do ${id}', key: k, headers: {Type: job},
            group: g, dead-letter: dead, ids: uuid, timeout: 2s}
        outcomes: {messages: {from: bus, topic: done, id: /id, state: /state}}
        """);
  }

  @Test
  void rabbitmqKeys() throws IOException {
    assertSame(
        BASE.dependency("mq", rabbitmq().queues("jobs").queues("done").image("r:4"))
            .submit(rabbitmq("mq", "jobs").body("do ${id}"))
            .submit(rabbitmq("mq", "work", "job.new"))
            .outcomes(queueMessages("mq", "done")),
        """
        target: {image: app}
        dependencies: {mq: {rabbitmq: {queues: [jobs, done], image: 'r:4'}}}
        submit: {rabbitmq: {to: mq, exchange: work, routing-key: job.new, body: 'do ${id}'}}
        outcomes: {messages: {from: mq, queue: done}}
        """);
  }

  @Test
  void grpcKeys() throws IOException {
    assertSame(
        BASE.target(image("app").readyOnGrpc("shop.Orders"))
            .submit(
                grpc("shop.Orders/Place")
                    .message("{\"items\": 2}")
                    .tls()
                    .accepted(GrpcStatus.OK, GrpcStatus.ALREADY_EXISTS)
                    .rejected(GrpcStatus.ABORTED)
                    .idFromJson("/id"))
            .outcomes(log("done ${id}"))
            .expect(promises().errors(0.02, GrpcStatus.INTERNAL)),
        """
        target: {image: app, ready: {grpc: true, service: shop.Orders}}
        submit:
          grpc: {method: shop.Orders/Place, message: '{"items": 2}', tls: true,
            accepted: [OK, ALREADY_EXISTS], rejected: [ABORTED], id-from: {json: /id}}
        outcomes: {log: 'done ${id}'}
        expect: {errors: {max: 2%, status: [INTERNAL]}}
        """);
  }

  @Test
  void aWorkloadTakesDefaultsOnlyFromItsOwnTransport() {
    Scenario scenario =
        scenario("s")
            .target(image("app"))
            .dependency("bus", kafka())
            .submit(kafka("bus", "jobs").header("Type", "job"))
            .outcomes(log("done ${id}"))
            .workload(workload("queued").submit(kafka("bus", "urgent")).load(burst(1)))
            .workload(workload("called").submit(post("/${id}")).load(burst(1)))
            .get();

    assertThat(scenario.workloads())
        .map(Workload::submit)
        .map(Submit::headers)
        .containsExactly(Map.of("Type", "job"), Map.of());
  }

  private void assertSame(ScenarioSpec java, String yaml) throws IOException {
    Path typed = Files.writeString(folder.resolve("s.yaml"), yaml + "load: [{burst: 1}]\n");
    Path saved = folder.resolve("saved.yaml");
    ScenarioWriter.write(java.get(), saved);

    assertThat(ScenarioReader.read(typed).with(Scenario::file, null)).isEqualTo(java.get());
    assertThat(ScenarioReader.read(saved).with(Scenario::file, null)).isEqualTo(java.get());
  }
}
