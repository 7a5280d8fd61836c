package dev.lastcall.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.run.RunResult;
import dev.lastcall.history.Answer;
import dev.lastcall.junit.Lastcall;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A service with a login, which forgets its sessions when it stops. */
class SetupStepsIT {
  private static final String LOGIN = "path: /login, body: '{\"password\": \"open-sesame\"}'";

  @RegisterExtension static Lastcall lastcall = Lastcall.on("process");
  @TempDir Path folder;

  private JobsScenario loggingIn(String steps) {
    return new JobsScenario(folder).env("LOGIN", "1").key("setup", steps);
  }

  @Test
  void savedValuesAndRowsFillEachTaskAndStaySecretAcrossARestart() throws IOException {
    Files.writeString(
        folder.resolve("users.csv"), "name;k\nAnn & Co;first-row-key\nBo/b;second-row-key\n");
    Files.writeString(folder.resolve("seed.sql"), "create table seeded (n int);");
    RunResult run =
        lastcall.run(
            loggingIn(
                    "[{sql: seed.sql}, {path: /form, method: GET, save: {csrf: {pattern:"
                        + " 'value=\"(.+)\"'}}}, {"
                        + LOGIN
                        + ", headers: {X-Csrf: '${setup.csrf}'}, save: {token: /access_token,"
                        + " again: {header: x-session}, session: {cookie: SID}}}]")
                .env("WORK_MS", "150")
                .key("dependencies", "{db: postgres}")
                .key(
                    "submit",
                    "{path: '/jobs?for=${data.name}', body: '${id}', data: users.csv, headers:"
                        + " {X-Api-Key: '${data.k}', Authorization: 'Bearer ${setup.token}',"
                        + " Cookie: 'SID=${setup.session}'}}")
                .key(
                    "outcomes",
                    "{status: {path: '/status/${id}', json: /state}, states: {completed:"
                        + " completed}}")
                .key("stop", "{at: 100ms, grace: 20s}")
                .read());

    assertThat(run.judgement().finding("no-lost-tasks").verdict()).isEqualTo(Verdict.PASS);
    assertThat(run.history().tasks()).hasSize(6).allMatch(task -> task.answer() == Answer.ACCEPTED);
    String log = Files.readString(run.folder().resolve("target.log"));
    assertThat(log)
        .contains("for=Ann & Co with [hidden]", "for=Bo/b with [hidden]", "issued ${setup.")
        .doesNotContain("row-key", "issued-", "open-sesame");
    assertThat(log.lines().filter(line -> line.contains("issued"))).hasSize(2);
  }

  @Tag("examples")
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "{path: /login, body: '{}'}# setup[0] failed: POST /login was answered 401: wrong password",
        "{"
            + LOGIN
            + ", save: {token: /token}}# no value where save.token says: {\"access_token\":"
            + " \"[hidden]\"}",
        "{" + LOGIN + ", save: {s: {cookie: JSESSIONID}}}# and its cookies SID",
        "{sql: seed.sql}# seed.sql:2: "
      })
  void aStepThatFailsIsASetUpErrorThatShowsTheReply(String step, String message)
      throws IOException {
    Files.writeString(folder.resolve("seed.sql"), "select 1;\ninsert into absent values (1);");
    Scenario scenario = loggingIn("[" + step + "]").key("dependencies", "{db: postgres}").read();

    assertThatThrownBy(() -> lastcall.run(scenario))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("issued-");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "[{path: '/a/${setup.t}', save: {t: /t}}]# ${setup.t}\" is not a placeholder here",
        "[{path: '/a/${id}'}]# ${id}\" is not a placeholder here",
        "[{path: '/a/${data.x}'}]# A column needs submit.data",
        "[{path: /a, save: {t: token}}]# must be a JSON Pointer",
        "[{path: /a, save: {t: {header: A, cookie: b}}}]# needs one of json, header, cookie and"
            + " pattern",
        "[{path: /a, save: {t: {pattern: '('}}}]# is no regular expression",
        "[{path: 'http://elsewhere/login'}]# Requests go only to the target",
        "[{sql: jobs.jar}]# needs a database"
      })
  void aStepThatCannotWorkIsRefusedAsItIsRead(String steps, String message) {
    assertThatThrownBy(() -> loggingIn(steps).read()).hasMessageContaining(message);
  }
}
