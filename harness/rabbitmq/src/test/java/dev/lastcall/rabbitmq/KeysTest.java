package dev.lastcall.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.outcome.JsonText;
import dev.lastcall.engine.probe.ProbeAgent;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.files.write.ScenarioWriter;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** RabbitMQ's keys in a scenario file. */
class KeysTest {
  @TempDir Path folder;

  private Scenario read(String broker, String message) throws IOException {
    String text =
        """
        target: {command: [consume], env: {MQ: '${mq.url} ${mq.user} ${mq.password}'}}
        dependencies: {mq: %s, stub: http}
        submit: {rabbitmq: {%s}}
        outcomes: {messages: {from: mq, queue: results}}
        load: [{burst: 1}]
        """;
    return ScenarioReader.read(
        Files.writeString(folder.resolve("a.yaml"), text.formatted(broker, message)));
  }

  private MessageTemplate template(String message) throws IOException {
    return new MessageTemplate(read("rabbitmq", message).workloads().get(0), name -> "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          rabbitmq                            | to: mq, queue: jobs
          {rabbitmq: {queues: [a], image: r}} | to: mq, exchange: x, routing-key: 'k.${id}', body: '', headers: {a: b}, ids: uuid, timeout: 2s
          """)
  void aScenarioIsWrittenAsItWasRead(String broker, String message) throws IOException {
    Scenario scenario = read(broker, message);
    Path copy = Files.createDirectory(folder.resolve("copy")).resolve("a.yaml");

    ScenarioWriter.write(scenario, copy);

    assertThat(ScenarioReader.read(copy).workloads()).isEqualTo(scenario.workloads());
    assertThat(ScenarioReader.read(copy).dependencies()).isEqualTo(scenario.dependencies());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          rabbitmq | to: mq                                       | needs a queue or an exchange
          rabbitmq | to: mq, queue: a, exchange: b                | not both
          rabbitmq | to: mq, queue: a, routing-key: b             | is for an exchange
          rabbitmq | to: mq, queue: 'a-${id}'                     | is not a placeholder here
          rabbitmq | to: mq, queue: LONG                          | 255 bytes
          rabbitmq | to: mq, exchange: a, routing-key: LONG       | 255 bytes
          rabbitmq | to: stub, queue: a                           | is not a rabbitmq dependency
          rabbitmq | to: mqq, queue: a                            | Did you mean "mq"?
          rabbitmq | to: mq, queue: a, body: hello                | Put ${id} in the message
          rabbitmq | to: mq, queue: a, body: '${id}${mq.vhost}'   | mq.vhost
          rabbitmq | to: mq, queue: a, routingkey: b              | Did you mean "routing-key"?
          rabbitmq | to: mq, queue: a, headers: {x-lastcall-task: 1} | is set by Lastcall
          {rabbitmq: {queues: [amq.a]}} | to: mq, queue: a        | keeps "amq." for itself
          """)
  void refusesBadInput(String broker, String message, String error) {
    assertThatThrownBy(() -> read(broker, message.replace("LONG", "é".repeat(128))))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(error);
  }

  @Test
  void refusesARowWhoseRoutingKeyIsTooLong() throws IOException {
    Files.writeString(folder.resolve("rows.csv"), "key\r\nfine\r\n" + "k".repeat(256) + "\r\n");
    Workload workload =
        read("rabbitmq", "to: mq, exchange: x, routing-key: '${data.key}', data: rows.csv")
            .workloads()
            .get(0);

    assertThatThrownBy(() -> new RabbitmqTransportKind().require(workload))
        .hasMessageContainingAll("rows.csv", "routing key", "255 bytes");
  }

  @Test
  void aValueStaysTextInJson() throws IOException {
    Files.writeString(folder.resolve("rows.csv"), "key\nany\n");
    var message =
        template("to: mq, queue: a, data: rows.csv, body: '[\"${id}\", \"${data.key}\"]'")
            .fill(name -> name.equals("id") ? "1" : "a\"b", "1", 0);

    assertThat(new String(message.body(), UTF_8)).isEqualTo("[\"1\", \"a\\\"b\"]");
  }

  @Test
  void aStatedContentTypeBecomesTheProperty() throws IOException {
    var properties =
        template("to: mq, queue: a, headers: {Content-Type: text/csv}")
            .fill(name -> "1", "1", 0)
            .properties();

    assertThat(properties.getContentType()).isEqualTo("text/csv");
    assertThat(properties.getHeaders()).containsOnlyKeys(ProbeAgent.HEADER);
  }

  @ParameterizedTest
  @CsvSource({
    "a.*, a.b, true",
    "a.*, a, false",
    "a.*, a.b.c, false",
    "a.#, a, true",
    "a.#, ab, false",
    "#, '', true",
    "#.c, a.b.c, true",
    "a+, aa, false"
  })
  void knowsWhereATopicExchangeRoutes(String bound, String key, boolean routed) {
    String binding =
        "{\"source\": \"x\", \"routing_key\": \"%s\", \"destination\": \"q\", \"destination_type\":"
            + " \"queue\"}";
    var topology =
        new Topology(
            List.of(),
            List.of(JsonText.parse("{\"name\": \"x\", \"type\": \"topic\"}")),
            List.of(JsonText.parse(binding.formatted(bound))));

    assertThat(topology.route("x", key).contains("q")).isEqualTo(routed);
  }
}
