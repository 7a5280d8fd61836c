package dev.lastcall.kinds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.lastcall.engine.run.RunResult;
import dev.lastcall.junit.Lastcall;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.io.IOException;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Runs each kind of service. {@code -Dkinds=REGEX} keeps those whose name has a match. */
class KindsIT {
  @RegisterExtension static final Lastcall LASTCALL = Lastcall.create();

  private static final Set<String> IN_EVERY_BUILD =
      Set.of(
          "aimed-reply-unheard",
          "aimed-submit-overtaken",
          "allowances-status-not-listed",
          "causes-inferred-pool",
          "evidence-finally-interrupted",
          "jobs-timers-left",
          "outcomes-all-fail",
          "outcomes-resumed");

  @TestFactory
  Stream<DynamicTest> quickKinds() throws IOException {
    return tests(IN_EVERY_BUILD::contains);
  }

  @Tag("examples")
  @TestFactory
  Stream<DynamicTest> otherKinds() throws IOException {
    return tests(name -> !IN_EVERY_BUILD.contains(name));
  }

  @Test
  void everyFileIsAValidScenarioAndTheQuickOnesExist() throws IOException {
    assertThat(Kind.all()).map(kind -> kind.scenario().name()).containsAll(IN_EVERY_BUILD);
  }

  private static Stream<DynamicTest> tests(Predicate<String> names) throws IOException {
    Predicate<String> wanted =
        names.and(Pattern.compile(System.getProperty("kinds", "")).asPredicate());
    return Kind.all().stream()
        .filter(kind -> wanted.test(kind.name()))
        .map(kind -> dynamicTest(kind.name(), kind.file().toUri(), () -> endsAsStated(kind)));
  }

  private static void endsAsStated(Kind kind) {
    if (kind.verdict().equals("set-up-error")) {
      assertThatThrownBy(() -> LASTCALL.run(kind.scenario()))
          .isInstanceOf(SetupException.class)
          .message()
          .containsPattern(kind.cause());
      return;
    }
    RunResult run = LASTCALL.run(kind.scenario());
    Judgement judgement = run.judgement();
    Finding finding = judgement.finding(kind.check());
    String story = run.folder() + "\n" + troubles(judgement);

    assertThat(Words.of(judgement.verdict())).as("%s", story).isEqualTo(kind.verdict());
    assertThat(finding.verdict()).as("%s", story).isEqualTo(judgement.verdict());
    assertThat(finding.message()).as("%s", run.folder()).containsPattern(kind.cause());
    kind.notChecked()
        .ifPresent(
            pattern ->
                assertThat(judgement.notChecked())
                    .as("%s", run.folder())
                    .map(each -> each.id() + " " + each.reason())
                    .anyMatch(Pattern.compile(pattern).asPredicate()));
  }

  private static String troubles(Judgement judgement) {
    return judgement.findings().stream()
        .filter(finding -> finding.verdict().compareTo(Verdict.PASS) > 0)
        .map(finding -> finding.check() + ": " + finding.message())
        .collect(Collectors.joining("\n"));
  }
}
