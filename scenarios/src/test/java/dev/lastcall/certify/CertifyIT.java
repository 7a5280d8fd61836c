package dev.lastcall.certify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.engine.certify.CertifyOptions;
import dev.lastcall.junit.Lastcall;
import dev.lastcall.report.write.Json;
import dev.lastcall.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.opentest4j.AssertionFailedError;

@Tag("examples")
class CertifyIT {
  // Certifying is the same on either runtime, and six starts are quicker as processes.
  @RegisterExtension static Lastcall lastcall = Lastcall.on("process");

  private final Scenario correct = Lastcall.read(Path.of("certify/calm-then-burst.yaml"));

  @Test
  void catchesARaceThatTheScenariosOwnSignalMisses() {
    // This defect loses tasks only if the signal finds some in the queue.
    Scenario racy = correct.withTarget(correct.target().withEnv("DEFECT", "ignore-never-started"));
    assertThatThrownBy(() -> lastcall.certify(CertifyOptions.runs(3).withoutAiming(), racy))
        .isInstanceOf(AssertionFailedError.class)
        .hasMessageContainingAll(
            "WITHHELD: 1 of 3 runs did not pass",
            "FAIL calm-then-burst run 3",
            "no-lost-tasks: 19 of 23");
  }

  @Test
  void catchesARaceOfMicroseconds() {
    Scenario kind = Lastcall.read(Path.of("kinds/aimed-submit-overtaken.yaml"));
    Scenario timed = kind.withStop(kind.stop().withAt(Duration.ofMillis(550)));

    assertThatThrownBy(() -> lastcall.certify(CertifyOptions.runs(1), timed))
        .isInstanceOf(AssertionFailedError.class)
        .hasMessageContainingAll(
            "FAIL aimed-submit-overtaken aimed at submit", "DiscardPolicy", "--aim submit");
  }

  @Test
  void aHoldSetsOffNoTimeoutOfTheTasks() throws IOException {
    Scenario impatient = Lastcall.read(Path.of("certify/impatient.yaml"));

    Path page = lastcall.certify(CertifyOptions.runs(1), impatient).certificate();

    assertThat(Json.read(page.resolveSibling("certificate.json")).findValuesAsText("step"))
        .containsExactly("submit", "call:payments", "reply:payments");
  }

  @Test
  void certifiesTheCorrectServiceAtTheSameTimes() throws IOException {
    Path page = lastcall.certify(CertifyOptions.runs(3), correct).certificate();
    JsonNode scenario = Json.read(page.resolveSibling("certificate.json")).at("/scenarios/0");
    assertThat(scenario.get("digest").asText()).matches("sha256:\\p{XDigit}{64}");
    assertThat(scenario.at("/load/0").asText()).startsWith("23 HTTP requests, in a burst of 3");
    assertThat(scenario.get("settings").toString()).contains("DRAIN_WINDOW=300ms");
    assertThat(scenario.at("/checksRun/no-lost-tasks").asInt()).isEqualTo(3);
    assertThat(scenario.get("steps").findValuesAsText("step"))
        .contains("submit", "call:db", "reply:db", "call:storage", "reply:storage");
    assertThat(scenario.at("/runs/2/signal").asDouble()).isGreaterThan(1);
    assertThat(scenario.get("smallestMargin").asDouble()).isPositive().isLessThan(4.7);
  }
}
