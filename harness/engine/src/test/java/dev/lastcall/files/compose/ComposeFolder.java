package dev.lastcall.files.compose;

import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.ComposeProject;
import dev.lastcall.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/** A folder with a Compose file and a scenario, which is read through the real Compose. */
abstract class ComposeFolder {
  static final String REST =
      """
      submit: {path: /orders, body: '${id}'}
      outcomes: {log: 'done ${id}'}
      load: [{rate: 10/s, for: 2s}]
      """;
  static final String PLAIN = "compose: {file: compose.yaml, service: orders}";

  @TempDir Path folder;

  Scenario read(String target, String more, String compose) throws IOException {
    write("compose.yaml", compose);
    return ScenarioReader.read(write("scenario.yaml", "target:\n  " + target + "\n" + REST + more));
  }

  Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  static ComposeProject project(Scenario scenario) {
    return scenario.target().compose().orElseThrow();
  }
}
