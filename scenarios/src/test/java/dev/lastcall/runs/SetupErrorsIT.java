package dev.lastcall.runs;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.junit.Lastcall;
import dev.lastcall.scenario.SetupException;
import java.nio.file.Path;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A wrong set-up names its cause and the key to change. It is never a loss, and never a pass. */
class SetupErrorsIT {
  @RegisterExtension static Lastcall lastcall = Lastcall.create();
  @TempDir Path folder;

  private JobsScenario jobs() {
    return new JobsScenario(folder).key("settle", "1s");
  }

  private static AbstractThrowableAssert<?, ?> refused(JobsScenario scenario) {
    return assertThatThrownBy(() -> lastcall.run(scenario.read()))
        .isInstanceOf(SetupException.class);
  }

  @Test
  void aTargetThatDiesShowsTheCause() {
    refused(jobs().env("CRASH", "1"))
        .hasMessageContainingAll("exited with code 1", "no database configured", "The whole log: ")
        .hasMessageNotContaining("Jobs.main");
  }

  @Test
  void aWrongPortNamesTheOneInUse() {
    refused(jobs().env("PORT", "0").target("startup", "3s"))
        .hasMessageContainingAll("the target listens on", "target.port");
  }

  @Test
  void aWrongPath() {
    refused(jobs().key("submit", "{path: /work, body: '${id}'}"))
        .hasMessageContainingAll("POST /work was answered 404", "submit.path");
  }

  @Test
  void aMissingTokenIsNotPrintedEvenIfTheTargetPrintsIt() {
    refused(jobs().env("TOKEN", "${env:PATH}"))
        .hasMessageContainingAll(
            "answered 401: expected ${env:PATH}",
            "submit.headers",
            "starting with token ${env:PATH}")
        .hasMessageNotContaining(System.getenv("PATH"))
        .hasNoCause();
  }

  @Test
  void aQueryThatIsWrong() {
    refused(
            jobs()
                .key("dependencies", "{db: {postgres: {}}}")
                .key("outcomes", "{sql: select id from jobz}"))
        .hasMessageContainingAll("outcomes.sql", "jobz");
  }

  @Test
  void aQueryThatMatchesNoId() {
    refused(
            jobs()
                .key("dependencies", "{db: {postgres: {}}}")
                .key("outcomes", "{sql: select 4711}"))
        .hasMessageContainingAll("other ids, such as 4711", "outcomes.sql");
  }

  @Test
  void aStateThatIsNotListed() {
    refused(jobs().env("SUFFIX", " finished"))
        .hasMessageContainingAll("\"finished\"", "outcomes.states");
  }
}
