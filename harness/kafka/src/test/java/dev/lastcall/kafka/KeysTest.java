package dev.lastcall.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kafka's keys in a scenario file. */
class KeysTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a: 1   | to: bus, topic: a b                              | is not a topic's name
          a: 257 | to: bus, topic: a                                | limit of 256 partitions
          a: 0   | to: bus, topic: a                                | topics.a
          a: 1   | to: stub, topic: a                               | is not a kafka dependency
          a: 1   | to: bus, topic: a, value: hello                  | Put ${id} in the message
          a: 1   | to: bus, topic: a, dead-letter: a                | must be another topic
          a: 1   | to: bus, topic: a, headers: {x-lastcall-task: 1} | is set by Lastcall
          """)
  void refusesBadInput(String topics, String record, String error, @TempDir Path folder)
      throws IOException {
    String text =
        """
        target: {command: [consume], env: {BUS: '${bus.bootstrap}'}}
        dependencies: {bus: {kafka: {topics: {%s}}}, stub: http}
        submit: {kafka: {%s}}
        outcomes: {messages: {from: bus, topic: results}}
        load: [{burst: 1}]
        """;
    Path file = Files.writeString(folder.resolve("a.yaml"), text.formatted(topics, record));

    assertThatThrownBy(() -> ScenarioReader.read(file))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(error);
  }

  @ParameterizedTest
  @CsvSource({
    "jobs, , jobs-dlt, true",
    "jobs, , jobs.DLT, true",
    "jobs, , shop_dlq, true",
    "jobs, , dead-letter-topic-jobs, true",
    "jobs, , error.jobs.workers, true",
    "jobs, , jobs-retry-0, false",
    "jobs, , deadlines, false",
    "jobs-dlq, , jobs-dlq, false",
    "jobs-dlq, , jobs-dlq-retry, false",
    "jobs-dlq, , jobs-dlq-dlt, true",
    "jobs, parked, parked, true",
    "jobs, parked, jobs-dlt, false"
  })
  void knowsADeadLetterTopic(String topic, String stated, String other, boolean dead) {
    var submit = KafkaSubmit.to("bus", topic).with(KafkaSubmit::deadLetter, stated);

    assertThat(submit.givesUpTo(other)).isEqualTo(dead);
  }
}
