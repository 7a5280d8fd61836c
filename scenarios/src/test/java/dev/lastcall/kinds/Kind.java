package dev.lastcall.kinds;

import dev.lastcall.junit.Lastcall;
import dev.lastcall.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A scenario file in {@code kinds}, whose header says what a run of it must find. */
record Kind(Path file, String text) {
  static List<Kind> all() throws IOException {
    List<Kind> kinds = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("kinds"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".yaml")).sorted().toList()) {
        kinds.add(new Kind(file, Files.readString(file)));
      }
    }
    return kinds;
  }

  String name() {
    return file.getFileName().toString().replace(".yaml", "");
  }

  /** Each JVM lives for seconds, too short for the optimizing compiler to pay. */
  Scenario scenario() {
    Scenario scenario = Lastcall.read(file);
    String own = scenario.target().env().getOrDefault("JAVA_TOOL_OPTIONS", "");
    return scenario.withTarget(
        scenario
            .target()
            .withEnv("JAVA_TOOL_OPTIONS", own + " -XX:TieredStopAtLevel=1 -XX:+UseSerialGC"));
  }

  /** The verdict of both the run and its check, or "set-up-error". */
  String verdict() {
    return required("verdict");
  }

  String check() {
    return required("check");
  }

  /** What the check's message, or the set-up error, must hold. */
  Pattern cause() {
    return Pattern.compile(required("cause"), Pattern.DOTALL);
  }

  /** A pattern for the id and reason of something that must be listed as not checked. */
  Optional<String> notChecked() {
    return header("not-checked");
  }

  private String required(String key) {
    return header(key).orElseThrow(() -> new AssertionError(file + " has no \"# " + key + ":\""));
  }

  private Optional<String> header(String key) {
    String start = "# " + key + ": ";
    return text.lines()
        .filter(line -> line.startsWith(start))
        .map(line -> line.substring(start.length()))
        .findFirst();
  }
}
