package dev.lastcall.files.read;

import dev.lastcall.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Scenario texts, and a folder with the files that they name. */
final class Examples {
  static final Path PROJECT = Path.of("../..");

  /** Six lines, of which a test replaces or adds some. */
  private static final String BASE =
      """
      target: {jar: app.jar}
      dependencies: {db: postgres, storage: http}
      submit: {path: '/jobs/${id}'}
      outcomes: {file: done.txt}
      load: [{rate: 10/s, for: 5s}]
      stop: {at: 2s}
      """;

  private Examples() {}

  /** The base with each change: "key: value" replaces or adds a line, and "-key" removes one. */
  static String changed(String... changes) {
    List<String> lines = new ArrayList<>(BASE.lines().toList());
    for (String change : changes) {
      String key = change.replaceFirst("^-", "").split(":", 2)[0] + ":";
      if (lines.stream().noneMatch(line -> line.startsWith(key))) {
        lines.add(key);
      }
      lines.replaceAll(line -> line.startsWith(key) ? change : line);
      lines.removeIf(line -> line.startsWith("-"));
    }
    return String.join("\n", lines) + "\n";
  }

  static Scenario read(Path folder, String yaml) throws IOException {
    return ScenarioReader.read(write(folder, yaml));
  }

  static Path write(Path folder, String yaml) throws IOException {
    for (String name : List.of("app.jar", "target/app.jar", "schema.sql", "stubs/a.json")) {
      if (Files.notExists(folder.resolve(name))) {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.createFile(folder.resolve(name));
      }
    }
    return Files.writeString(folder.resolve("s.yaml"), yaml);
  }

  /** The YAML examples of a page, in order. */
  static List<String> blocks(Path page) throws IOException {
    return Pattern.compile("(?ms)^```ya?ml\n(.*?)^```")
        .matcher(Files.readString(page))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  static String documented(int index) throws IOException {
    return blocks(PROJECT.resolve("docs/scenario.md")).get(index);
  }
}
