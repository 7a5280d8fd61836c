package dev.lastcall.runtime.container;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.dependency.Dependencies;
import dev.lastcall.engine.runtime.LogTail;
import dev.lastcall.engine.runtime.Show;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.Scenario;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A Compose file's services and its target, started as a run would. Most are {@code peer.js}. */
final class ComposeRun implements AutoCloseable {
  private static final String PEER =
      """
      x-peer: &peer
        image: ${LASTCALL_IMAGE_NODE:-node:22-slim}
        entrypoint: [node, /peer.js]
        configs: [peer.js]
      configs: {peer.js: {file: peer.js}}
      """;

  final Stage stage;
  final Scenario scenario;
  final Dependencies dependencies;
  final TargetProcess target;

  /** The target is the service app, and the scenario has these lines too. */
  ComposeRun(Stage stage, Path folder, String compose, String lines) throws IOException {
    this.stage = stage;
    try (InputStream peer = ComposeRun.class.getResourceAsStream("/peer.js")) {
      Files.write(Files.createDirectories(folder).resolve("peer.js"), peer.readAllBytes());
    }
    Files.writeString(folder.resolve("compose.yaml"), PEER + compose);
    String file =
        """
        target: {compose: {file: compose.yaml, service: app}}
        submit: {path: /}
        outcomes: response
        load: [{rate: 1/s, for: 1s}]
        """;
    scenario = ScenarioReader.read(Files.writeString(folder.resolve("run.yaml"), file + lines));
    dependencies = Dependencies.start(stage, scenario, System::getenv);
    target = stage.target(scenario.target(), false);
    LogTail log = new LogTail();
    target.start(new TargetProcess.Launch(List.of(), List.of(), Map.of(), Map.of(), log));
    assertThat(
            Waiting.until(
                Duration.ofMinutes(1),
                () -> target.endpoint().answers("/") || target.ended().isDone()))
        .isTrue();
    assertThat(target.ended()).as("%s", log).isNotDone();
    dependencies.targetIsReady();
  }

  String ask(String path) {
    return Show.get(target.endpoint(), path);
  }

  /** What the last of these says, when each calls the next. */
  String call(String... hops) {
    return ask("/call?" + String.join("/call?", hops));
  }

  @Override
  public void close() {
    dependencies.close();
    stage.close();
  }
}
