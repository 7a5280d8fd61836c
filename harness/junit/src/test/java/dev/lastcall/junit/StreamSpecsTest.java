package dev.lastcall.junit;

import static dev.lastcall.junit.Scenarios.burst;
import static dev.lastcall.junit.Scenarios.image;
import static dev.lastcall.junit.Scenarios.post;
import static dev.lastcall.junit.Scenarios.response;
import static dev.lastcall.junit.Scenarios.scenario;
import static dev.lastcall.junit.Scenarios.websocket;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StreamSpecsTest {
  private static final ScenarioSpec BASE = scenario("s").target(image("app")).load(burst(1));
  private static final String WORKLOAD =
      "  %s: {submit: %s, outcomes: response, load: {burst: 1}}\n";

  @TempDir private Path folder;

  private List<Workload> read(String submit, String outcomes) throws IOException {
    String text = "target: {image: app}\nload: {burst: 1}\nsubmit: %s\noutcomes: %s\n";
    return Lastcall.read(
            Files.writeString(folder.resolve("s.yaml"), text.formatted(submit, outcomes)))
        .workloads();
  }

  @Test
  void javaAndAFileSayTheSameOfAStream() throws IOException {
    ScenarioSpec java =
        BASE.submit(post("/chat").protocol(Submit.Protocol.H2))
            .outcomes(response().endsWith("[DONE]").contains("${id}"));

    assertThat(java.get().workloads())
        .isEqualTo(
            read(
                "{path: /chat, protocol: h2}",
                "{response: {ends-with: '[DONE]', contains: '${id}'}}"));
  }

  @Test
  void andOfAWebSocket() throws IOException {
    WebSocketSpec socket =
        websocket("/chat")
            .send("hi")
            .hold(Duration.ofSeconds(2))
            .tls()
            .header("A", "b")
            .closes(4000)
            .rejected(1012)
            .timeout(Duration.ofSeconds(3));

    assertThat(BASE.submit(socket).outcomes(response()).get().workloads())
        .isEqualTo(
            read(
                "{websocket: {path: /chat, send: hi, hold: 2s, tls: true, headers: {A: b}, closes:"
                    + " 4000, rejected: [1012], timeout: 3s}}",
                "response"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{grpc: {method: a.B/C, tls: true}}",
        "{websocket: {path: /, tls: true}}",
        "{path: /, protocol: h2}"
      })
  void everyTransportSaysTlsForTheWholePort(String submit) throws IOException {
    String secure = "target: {image: app}\nworkloads:\n" + WORKLOAD.formatted("secure", submit);
    Path file = folder.resolve("s.yaml");

    assertThat(Submit.Protocol.of(Lastcall.read(Files.writeString(file, secure))).isTls()).isTrue();
    Files.writeString(file, secure + WORKLOAD.formatted("plain", "{grpc: {method: a.B/C}}"));
    assertThatThrownBy(() -> Lastcall.read(file)).hasMessageContaining("all use TLS or none does");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "{path: /, protocol: http2}|response|h2c",
        "{path: /}|{response: {ends-with: ' '}}|is blank",
        "{path: /}|{response: {ends-with: [DONE]}}|quotes",
        "{path: /}|{response: {endswith: x}}|ends-with",
        "{path: /}|{response: false}|can only be true, or a map",
        "{websocket: 'ws://other/chat'}|response|must start with one /",
        "{websocket: {path: /, closes: [1006]}}|response|no close frame",
        "{websocket: {path: /, closes: [200]}}|response|not a close code",
        "{websocket: {path: /, headers: {Upgrade: h2c}}}|response|set by the handshake",
        "{websocket: /chat}|{log: 'done ${id}'}|nothing ties a task"
      })
  void aMistakeIsNamed(String submit, String outcomes, String error) {
    assertThatThrownBy(() -> read(submit, outcomes))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(error);
  }
}
