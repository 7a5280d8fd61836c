package dev.lastcall.lessons;

import dev.lastcall.junit.Lastcall;
import dev.lastcall.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A lesson file, with the defect and the check that its header names, if it has them. */
record Lesson(Scenario scenario, @Nullable String defect, @Nullable String check) {
  static List<Lesson> all() throws IOException {
    List<Lesson> lessons = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("lessons"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".yaml")).sorted().toList()) {
        String text = Files.readString(file);
        lessons.add(
            new Lesson(
                quickToStart(Lastcall.read(file)), header(text, "defect"), header(text, "fails")));
      }
    }
    return lessons;
  }

  String name() {
    return scenario.name();
  }

  Scenario withDefect() {
    return scenario
        .with(Scenario::name, name() + "-defect")
        .withTarget(scenario.target().withEnv("DEFECT", defect));
  }

  /** Each lesson's JVM lives for seconds, too short for the optimizing compiler to pay. */
  private static Scenario quickToStart(Scenario scenario) {
    String own = scenario.target().env().getOrDefault("JAVA_TOOL_OPTIONS", "");
    return scenario.withTarget(
        scenario
            .target()
            .withEnv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC " + own));
  }

  private static @Nullable String header(String text, String key) {
    Matcher line = Pattern.compile("(?m)^# " + key + ": (\\S+)").matcher(text);
    return line.find() ? line.group(1) : null;
  }
}
