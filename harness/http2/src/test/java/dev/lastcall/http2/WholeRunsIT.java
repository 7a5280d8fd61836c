package dev.lastcall.http2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.run.ProcessRun;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.verdict.NotChecked;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("examples")
class WholeRunsIT {
  private static final String STOPPED =
      """
      submit: {path: '/chat/${id}', protocol: %s}
      outcomes: {response: {ends-with: '[DONE]'}}
      load: [{rate: 30/s, for: 2s}]
      stop: {at: 1500ms}
      """;

  @TempDir private Path folder;

  private ProcessRun run(String service, String scenario) throws IOException {
    return ProcessRun.of(folder, StreamingService.class, service, "/up", scenario);
  }

  @Test
  void aServerThatSendsGoAwayAndDrainsPasses() throws IOException {
    run("h2c drains", STOPPED.formatted("h2c")).passes();
  }

  @Test
  void streamsThatAreEndedEarlyAreLost() throws IOException {
    run("https gives-up", STOPPED.formatted("https"))
        .fails("no-lost-tasks")
        .contains("had their stream ended early during shutdown");
  }

  @Test
  void streamsThatTheExitCutsGotNoAnswer() throws IOException {
    run("h2c exits", STOPPED.formatted("h2c"))
        .fails("explicit-answers")
        .contains("cut off in the middle of their reply");
  }

  @Test
  void readinessSetUpAndStatusUseTheProtocolToo() throws IOException {
    ProcessRun run =
        run(
            "h2 drains",
            """
            setup: [{path: /login, save: {token: {header: X-Token}}}]
            submit: {path: '/chat/${id}', protocol: h2, headers: {X-Token: '${setup.token}'}}
            outcomes: {status: '/status/${id}'}
            load: [{rate: 10/s, for: 1s}]
            """);

    assertThat(run.passes().judgement().notChecked())
        .extracting(NotChecked::id)
        .contains("stream-ends");
  }

  @Test
  void readinessNamesAPortThatSpeaksOnlyHttp2() {
    assertThatThrownBy(() -> run("h2c drains", STOPPED.formatted("http")))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("cannot be asked whether it is ready", "If it is a gRPC port");
  }

  @Test
  void theTrialShowsHowAReplyEndedInstead() {
    assertThatThrownBy(() -> run("http drains", STOPPED.formatted("http").replace("DONE", "END")))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("did not end as outcomes.response says", "data: [DONE]");
  }
}
