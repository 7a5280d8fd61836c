package dev.lastcall.engine.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The files beside this test are the output of real programs, with fewer frames. */
class RootCauseTest {
  private final Secrets secrets = new Secrets(name -> "pass\"wörd-1234");
  private final TargetLog log = new TargetLog(secrets);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          spring-plain         | 2 | Caused by: java.lang.IllegalArgumentException: 'soon' is not a valid duration
          spring-ecs           | 2 | Caused by: java.lang.IllegalArgumentException: 'soon' is not a valid duration
          spring-logstash      | 2 | Caused by: java.lang.IllegalArgumentException: 'soon' is not a valid duration
          spring-analysis      | 6 | Failed to bind properties under 'server.max-http-request-header-size'
          spring-analysis-json | 6 | Failed to bind properties under 'server.max-http-request-header-size'
          quarkus-json         | 2 | Caused by: java.nio.file.NoSuchFileException: none.p12
          quarkus-config       | 2 | Configuration validation failed:
          jvm                  | 3 | Unrecognized option: -Xnonsense
          python               | 3 | Caused by: KeyError: 'DATABASE_URL'
          python-syntax        | 2 | SyntaxError: invalid syntax
          node-module          | 3 | Error: Cannot find module 'expresso'
          node-cause           | 2 | Caused by: TypeError: Invalid URL
          node-fs              | 2 | Error: ENOENT: no such file or directory, open 'settings.json'
          go-panic             | 2 | panic: assignment to entry in nil map
          go-fatal             | 2 | 2027/01/01 08:42:26 read settings: open settings.json
          go-slog              | 1 | ERROR cannot start: open settings.json: no such file or directory
          """)
  void aRealFailureIsToldInAFewPlainLines(String program, int lines, String cause)
      throws IOException {
    try (InputStream output = getClass().getResourceAsStream(program + ".txt")) {
      output.transferTo(log);
    }

    assertThat(log.cause())
        .contains("\n  | " + cause)
        .hasLineCount(1 + lines)
        .doesNotContain("{\"", "\u001b", "Later");
  }

  @Test
  void theCauseOfASuppressedErrorIsNotTheRoot() {
    write(
        """
        java.lang.IllegalStateException: cannot start
        \tat a.B.c(B.java:1)
        Caused by: a.DbException: ERROR: no such table
          Position: 15
        \tat a.B.c(B.java:1)
        \tSuppressed: java.io.IOException: cannot close
        \t\t... 3 more
        \tCaused by: java.io.IOException: closed
        \t\t... 3 more
        """);

    assertThat(log.cause())
        .endsWith(
            "cannot start\n  | Caused by: a.DbException: ERROR: no such table\n  |   Position: 15");
  }

  @Test
  void aTraceMayBeginWithItsRoot() {
    write(
        """
        ! java.net.BindException: Address already in use
        ! at a.B.c(B.java:1)
        ! Causing: java.io.IOException: Failed to bind
        ! at a.B.c(B.java:1)
        """);

    assertThat(log.cause())
        .endsWith("Failed to bind\n  | Caused by: java.net.BindException: Address already in use");
  }

  @Test
  void anErrorThatItGotOverDoesNotHideItsLastWords() {
    write("java.io.IOException: no cache\n\tat a.B.c(B.java:1)\nloading\nTOKEN is not set");

    assertThat(log.cause())
        .contains("no cache", "Later it logged:\n  | TOKEN is not set")
        .doesNotContain("loading");
  }

  @Test
  void aLogWithNoErrorGivesAShortTailOfThePresentLife() {
    write("ERROR in the first life\n");
    log.lifeBegins();
    assertThat(log.cause()).isEqualTo("The target logged nothing.");

    write("{\"level\":\"info\",\"msg\":\"waiting\"}\n".repeat(30));

    assertThat(log.cause())
        .isEqualTo("The end of the target's log:" + "\n  | INFO waiting".repeat(8));
  }

  @Test
  void aRecordThatIsTooLongToKeepStillShowsItsError() {
    write(
        "{\"stack_trace\":\"a.B: top\\n\\tat a\\nCaused by: a.C: root"
            + "\\n\\tat a.B.c".repeat(9000)
            + "\"}\n");

    assertThat(log.cause()).contains("| Caused by: a.C: root");
  }

  @Test
  void aSecretStaysHiddenWhenItsEscapesAndColoursAreTakenOut() {
    secrets.learn("DB_PASSWORD");
    write(
        "{\"level\":\"error\",\"msg\":\"login with pass\\\"w\\u00f6rd\\u001b[0m-1234 failed\"}\n");

    assertThat(log.cause()).endsWith("ERROR login with ${env:DB_PASSWORD} failed");
  }

  private void write(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    log.write(bytes, 0, bytes.length);
  }
}
