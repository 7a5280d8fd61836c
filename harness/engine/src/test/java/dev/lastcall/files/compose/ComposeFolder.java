package dev.lastcall.files.compose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.lastcall.engine.log.Secrets;
import dev.lastcall.engine.run.ScenarioHash;
import dev.lastcall.engine.runtime.NeedsCompose;
import dev.lastcall.files.read.ScenarioFiles;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.files.write.ScenarioWriter;
import dev.lastcall.scenario.ComposeProject;
import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.ComposeService.Mount;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
