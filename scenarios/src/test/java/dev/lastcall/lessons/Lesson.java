package dev.lastcall.lessons;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.run.RunResult;
import dev.lastcall.junit.Lastcall;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A lesson file, with the defect and the check that its header names, if it has them. */
record Lesson(Scenario scenario, @Nullable String defect, @Nullable String check) {
  /** The group of the lessons that run several processes at once, of either module. */
  static final String REPLICAS = "replicas";

  /** The lessons of {@link #REPLICAS}, or the others whose target is in the module of this name. */
  static List<Lesson> of(String group) throws IOException {
    List<Lesson> lessons = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("lessons"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".yaml")).sorted().toList()) {
        String text = Files.readString(file);
        boolean replicas = text.contains("  replicas: ") || text.contains("  rollout: ");
        if (replicas ? group.equals(REPLICAS) : text.contains("../../" + group)) {
          Scenario scenario = quickToStart(Lastcall.read(file));
          lessons.add(new Lesson(scenario, header(text, "defect"), header(text, "fails")));
        }
      }
    }
    return lessons;
  }

  /** Those of them whose name has a match for {@code -Dlessons=REGEX}. */
  static Stream<Lesson> chosen(String group) throws IOException {
    Pattern wanted = Pattern.compile(System.getProperty("lessons", ""));
    return of(group).stream().filter(lesson -> wanted.matcher(lesson.name()).find());
  }

  /** Reads rows of a lesson's name, a bar, and a pattern for the cause that it must state. */
  static Map<String, String> causes(String table) {
    return table
        .lines()
        .map(line -> line.split(" \\| "))
        .collect(toMap(row -> row[0], row -> row[1]));
  }

  static void assertExplained(String group, Map<String, String> causes) throws IOException {
    List<Lesson> lessons = of(group);
    assertThat(lessons)
        .filteredOn(lesson -> lesson.check() != null)
        .map(Lesson::name)
        .containsExactlyInAnyOrderElementsOf(causes.keySet());
    assertThat(Files.readString(Path.of("../docs/lessons.md")))
        .contains(lessons.stream().map(lesson -> lesson.name() + ".yaml").toList());
  }

  void assertFails(RunResult run, String cause) {
    Finding finding = run.judgement().finding(check);
    assertThat(finding.verdict())
        .as("%s%n%s", run.folder(), finding.message())
        .isEqualTo(Verdict.FAIL);
    assertThat(finding.message())
        .as("%s", run.folder())
        .containsPattern(Pattern.compile(cause, Pattern.DOTALL));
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
