package dev.lastcall.rabbitmq;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import dev.lastcall.engine.run.Progress;
import dev.lastcall.engine.run.RunResult;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.verdict.Verdict;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scenario files, run and judged. */
@NeedsContainers
class WholeRunIT extends OnBroker {
  private static final String SCENARIO =
      """
      target: {jar: app.jar, args: [%s], env: {MQ: '${mq.url}'}}
      dependencies:
        mq: {rabbitmq: {queues: [results]}}
      submit: {rabbitmq: {to: mq, queue: jobs}}
      outcomes: {messages: {from: mq, queue: results}}
      load: [{burst: 15}, {rate: 5/s, for: 1s}]
      stop: {at: 550ms}
      """;

  /** A consumer that polls holds one message at a time, and a timed signal can fall between two. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "subscribes | at: 550ms",
        "polls | when: {held: {call: mq}, after: 0s}",
        "subscribes | when: {held: {ack: mq}, after: 0s}"
      })
  void aCorrectConsumerPassesWithDefaults(String habit, String moment) throws Exception {
    RunResult result = runFile(SCENARIO.formatted(habit).replace("at: 550ms", moment));

    assertThat(result.judgement().verdict())
        .as(result.judgement().toString())
        .isEqualTo(Verdict.PASS);
    assertThat(result.history().tasks())
        .extracting(Task::answer)
        .hasSize(20)
        .containsOnly(Answer.ACCEPTED);
    assertThat(result.history().lives()).hasSize(2);
  }

  @Test
  void aConsumerThatAcknowledgesFirstLosesWhatItHolds() throws Exception {
    var finding = run("auto-acks").judgement().finding("no-lost-tasks");

    assertThat(finding.verdict()).isEqualTo(Verdict.FAIL);
    assertThat(finding.toString()).contains("were acknowledged");
  }

  @Test
  void aRolloutOfTwoCorrectConsumersPasses() throws Exception {
    RunResult result =
        runFile(
            SCENARIO
                .formatted("subscribes")
                .replace("jar: app.jar", "jar: app.jar, replicas: 2")
                .replace("rate: 5/s", "rate: 24/s")
                .replace("at: 550ms", "at: 550ms, rollout: true"));

    assertThat(result.judgement().verdict())
        .as(result.judgement().toString())
        .isEqualTo(Verdict.PASS);
    assertThat(result.history().lives()).hasSize(4);
  }

  private RunResult run(String habit) throws Exception {
    return runFile(SCENARIO.formatted(habit));
  }

  private RunResult runFile(String scenario) throws Exception {
    buildTarget();
    Path file = Files.writeString(folder.resolve("run.yaml"), scenario);
    return new Runner(BrokerBench.RUNTIME, Progress.SILENT)
        .run(ScenarioReader.read(file), folder.resolve("out"));
  }

  private void buildTarget() throws Exception {
    try (FileSystem jar =
            FileSystems.newFileSystem(Files.copy(jarOf(Channel.class), folder.resolve("app.jar")));
        FileSystem logging = FileSystems.newFileSystem(jarOf(org.slf4j.Logger.class));
        Stream<Path> classes = Files.walk(logging.getPath("org"))) {
      for (Path each : classes.toList()) {
        Files.copy(each, jar.getPath(each.toString()));
      }
      String name = SmallConsumer.class.getName();
      String file = name.replace('.', '/') + ".class";
      Files.createDirectories(jar.getPath(file).getParent());
      Files.copy(jarOf(SmallConsumer.class).resolve(file), jar.getPath(file));
      Files.writeString(jar.getPath("META-INF/MANIFEST.MF"), "Main-Class: " + name + "\n");
    }
  }

  private static Path jarOf(Class<?> type) throws Exception {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
