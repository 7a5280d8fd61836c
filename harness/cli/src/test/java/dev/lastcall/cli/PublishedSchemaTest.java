package dev.lastcall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.files.read.ScenarioSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The command has every kind on its class path, so its schema is the one that the docs publish. */
class PublishedSchemaTest {
  @Test
  void theDocsHoldTheSchemaOfTheDeclaredKeys() throws IOException {
    Path fresh =
        Files.writeString(Path.of("target", ScenarioSchema.FILE_NAME), ScenarioSchema.text());

    assertThat(Path.of("../../docs", ScenarioSchema.FILE_NAME))
        .as("The keys have changed. Copy %s into docs", fresh.toAbsolutePath())
        .hasSameTextualContentAs(fresh, UTF_8);
  }
}
