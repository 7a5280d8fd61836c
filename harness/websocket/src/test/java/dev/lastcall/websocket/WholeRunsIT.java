package dev.lastcall.websocket;

import dev.lastcall.engine.run.ProcessRun;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("examples")
class WholeRunsIT {
  @TempDir private Path folder;

  private ProcessRun stopOneThat(String does) throws IOException {
    return ProcessRun.of(
        folder,
        ChatService.class,
        does,
        "{}",
        """
        submit: {websocket: {path: /chat, send: 'say ${id}', hold: 30s}}
        outcomes: response
        load: [{rate: 20/s, for: 1s}]
        stop: {at: 1500ms}
        """);
  }

  @Test
  void aServerThatClosesEachSocketPasses() throws IOException {
    stopOneThat("closes").passes();
  }

  @Test
  void oneThatJustExitsFails() throws IOException {
    stopOneThat("exits")
        .fails("explicit-answers")
        .contains("20 of 20", "ended with no close frame", "1001");
  }
}
