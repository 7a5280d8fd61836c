package dev.lastcall.engine.certify;

import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.Scenario;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Scenarios for the certification tests, which start nothing. */
final class Samples {
  private Samples() {}

  static Scenario scenario(Path folder, String rest) {
    try {
      Path file = folder.resolve("story.yaml");
      Files.writeString(
          file,
          """
          target: {image: shop:1, port: 8080, env: {STORAGE: '${storage.url}'}}
          dependencies: {storage: {http: {}}}
          submit: {path: /jobs, body: '${id}'}
          outcomes: {log: 'done ${id}'}
          """
              + rest);
      return ScenarioReader.read(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
