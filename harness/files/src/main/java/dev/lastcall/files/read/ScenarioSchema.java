package dev.lastcall.files.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The JSON Schema from which editors complete scenario files. */
public final class ScenarioSchema {
  public static final String FILE_NAME = "scenario.schema.json";

  private ScenarioSchema() {}

  public static String text() {
    try (InputStream schema = requireNonNull(ScenarioSchema.class.getResourceAsStream(FILE_NAME))) {
      return new String(schema.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
