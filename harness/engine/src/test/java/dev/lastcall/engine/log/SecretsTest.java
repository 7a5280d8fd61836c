package dev.lastcall.engine.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.ScenarioRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  private static final Map<String, String> CALLER =
      Map.of("P", "abc", "N", "1", "DB", "postgres://app:hunter2@db/shop");

  @TempDir Path folder;

  private static Secrets variable(String name, String value) {
    Secrets secrets = new Secrets(Map.of(name, value)::get);
    secrets.learn(name);
    return secrets;
  }

  private Secrets scenario(String target, String submit) throws IOException {
    Scenario scenario =
        ScenarioReader.read(
            Files.writeString(
                folder.resolve("a.yaml"),
                """
                target:
                  port: 8080
                  %s
                submit:
                  path: /jobs/${id}
                  %s
                outcomes: response
                load: [{burst: 1}]
                """
                    .formatted(
                        target.startsWith("command") ? target : "image: a\n  " + target, submit)));
    Secrets secrets = new Secrets(CALLER::get);
    secrets.learn(scenario);
    ScenarioRules.requireVariables(scenario, secrets::learn);
    return secrets;
  }

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "command: [app, --password=hunter2]",
        "command: [app, -Dx.token=hunter2, -jar, a.jar]",
        "command: [app, -Djavax.net.ssl.keyStorePassword=hunter2]",
        "command: [app, --api-key, hunter2]",
        "command: [sh, -c, 'PGPASSWORD=hunter2 app --port 1']",
        "command: [sh, -c, 'app --client-secret \"hunter2\" --port 1']",
        "command: [app, -H, 'Authorization: Bearer hunter2']",
        "args: ['--db=jdbc:postgresql://db/shop?user=app&password=hunter2&ssl=true']",
        "args: ['amqp://app:hunter%32@mq:5672/']",
        "env: {DB_PASSWORD: hunter2}",
        "env: {STRIPE_KEY: hunter2}",
        "env: {clientSecret: hunter2}",
        "env: {CACHE: 'redis://:hunter2@cache:${port}'}",
        "env: {DB: 'Server=db;Pwd=hunter2;Encrypt=yes'}",
        "env: {DB: 'Password=hunter2;Server=db'}",
        "env: {JAVA_OPTS: '-Xmx1g -Ddb.password=hunter2 -Da=b'}",
        "env: {SETTINGS: '{\"db\": {\"password\": \"hunter2\"}}'}",
        "env: {DB: 'app:hunter2@tcp(db:3306)/shop'}",
        "env: {DB: 'jdbc:oracle:thin:app/hunter2@db:1521/shop'}",
        "command: [app, --user, 'app:hunter2']",
        "command: [app, '--user=app:hunter2']",
        "command: [sh, -c, 'curl -u app:hunter2 localhost']",
        "env: {URL: '${env:DB}'}"
      })
  void aSecretThatTheTargetIsGivenIsKnown(String target) throws IOException {
    assertThat(scenario(target, "").redact("app logs in with hunter2 on port 1"))
        .isEqualTo("app logs in with [hidden] on port 1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "headers: {Authorization: Bearer hunter2}",
        "headers: {Authorization: Basic YXBwOmh1bnRlcjI=}",
        "headers: {X-Api-Key: hunter2}",
        "body: '{\"id\": \"${id}\", \"token\": \"hunter2\"}'",
        "body: 'user=app&password=hunter2'"
      })
  void aSecretThatIsSubmittedIsKnown(String submit) throws IOException {
    assertThat(scenario("", submit).redact("app sent hunter2")).isEqualTo("app sent [hidden]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "env: {TOKEN_TTL: '30', AUTH: none, REQUIRE_TOKEN: 'true', KEY: id, WORKERS: '${env:N}'}",
        "env: {PASSWORD_FILE: /run/secrets/db-password, TOKEN_URL: 'https://login.example/token'}",
        "env: {ROUTING_KEY: orders.created.v1, BYPASS: cache, AUTHOR: somebody-with-a-name}",
        "env: {DB_PASSWORD: '${port}', EMPTY_PASSWORD: '', DB: 'postgres://app@db:5432/shop'}",
        "args: [--user, '1000:1000', -u, 'http://db/shop', --commit=a1b2c3d4e5f6a1b2c3d4e5f6a1b2]",
        "args: [--no-password, app.jar, --password, --verbose, --max-tokens=100]"
      })
  void anOrdinarySettingIsNoSecret(String target) throws IOException {
    assertThat(scenario(target, "headers: {Idempotency-Key: the-same-for-all}").isEmpty()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "16", "8080", "0.5", "30s", "512Mi", "true", "debug", "eu", ""})
  void aShortPlainValueLeavesTheLogReadable(String value) {
    String line = "task 1 of 16 took 0.5 of 30s, debug is true on eu:8080 with 512Mi";
    assertThat(variable("WORKERS", value).redact(line)).isEqualTo(line);
  }

  @ParameterizedTest
  @CsvSource({
    "DB_PASSWORD, 1, 'pw 1 at 10:15, %3A1', 'pw ${env:DB_PASSWORD} at 10:15,"
        + " %3A${env:DB_PASSWORD}'",
    "PIN, 4711, pin4711, pin${env:PIN}",
    "API_KEY, abc, abc in abcdef, ${env:API_KEY} in abcdef",
    "ANYTHING, hunter2, -phunter2, -p${env:ANYTHING}",
    "TOKEN, TOKEN, TOKEN, ${env:TOKEN}",
    "PASSWORD, x, Basic YXBwOng=, Basic ${env:PASSWORD}",
    "T, 0123456789abcdef, starts 0123456789..., starts ${env:T}..."
  })
  void aShortSecretIsStillHidden(String name, String value, String text, String redacted) {
    assertThat(variable(name, value).redact(text)).isEqualTo(redacted);
  }

  @Test
  void aShortValueIsASecretWhereItIsUsedAsOne() throws IOException {
    assertThat(scenario("env: {DB_PASSWORD: '${env:P}'}", "").redact("is abc"))
        .isEqualTo("is ${env:P}");
  }

  @Test
  void basicCredentialsAreHiddenWhole() {
    assertThat(variable("S", "s3cret-pw").redact("Basic " + base64("user:s3cret-pw") + ", sent"))
        .isEqualTo("Basic ${env:S}, sent");
  }

  @Test
  void secretsThatOverlapAreBothHidden() {
    Secrets secrets = new Secrets(Map.of("A", "abc-def-", "B", "def-ghi-")::get);
    assertThat(secrets.learn("A") && secrets.learn("B")).isTrue();
    assertThat(secrets.redact("<abc-def-ghi->")).isEqualTo("<${env:A}${env:B}>");
  }

  @Test
  void base64ThatIsWrappedIsHiddenOnEveryLine() {
    String secret =
        "a long secret, which a tool prints as Base64 on three lines of its log, 0123456789";
    assertThat(base64(secret).replaceAll(".{40}", "$0\n").lines())
        .hasSize(3)
        .map(variable("S", secret)::redact)
        .containsOnly("${env:S}");
  }

  @ParameterizedTest
  @CsvSource({
    "A, sk_test_00000000made0up",
    "A, glpat-00000000made0up",
    "A, eyJhbGciOiJub25lIn0.e30.c2ln",
    "PASSWORD_SALT, a-made-up-value",
    "API_TOKENS, a-made-up-value",
    "LICENSE, a-made-up-value"
  })
  void whatAManifestWouldNotPassOnIsHiddenToo(String name, String value) throws IOException {
    assertThat(scenario("env: {%s: %s}".formatted(name, value), "").redact("got " + value))
        .isEqualTo("got [hidden]");
  }

  @Test
  void aPrivateKeyIsHiddenUnderAnyName() throws IOException {
    String key = "-----BEGIN PRIVATE KEY-----\\nbWFkZSB1cCBmb3Ig\\ndGhpcyB0ZXN0\\n-----END";
    assertThat(scenario("env: {A: \"" + key + "\"}", "").redact("dGhpcyB0ZXN0"))
        .isEqualTo("[hidden]");
  }

  @Test
  void aSecretInABufferOrWithDoubledQuotesIsHidden() {
    assertThat(
            variable("S", "it's\"x").redact("<Buffer 69 74 27 73 22 78> 'it''s\"x' \"it's\"\"x\""))
        .isEqualTo("<Buffer ${env:S}> '${env:S}' \"${env:S}\"");
  }

  @Test
  void aSecretInAQuotedCommandIsHidden() {
    assertThat(variable("S", "it's-mine").redact("--env 'A=it'\\''s-mine'"))
        .isEqualTo("--env 'A=${env:S}'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "command: [app, --password=hunter2, {a: b}]",
        "command: [app, --password, hunter2, {a: b}]",
        "env: {DB_PASSWORD: 'hunter2${x}'}",
        "env: [{name: DB_PASSWORD, value: hunter2}]",
        "env:\n  - name: DB_PASSWORD\n    value: hunter2: x",
        "env: {DB_PASSWORD: hunter2, B: [1]}"
      })
  void anErrorThatQuotesTheFileShowsNoSecret(String target) {
    assertThatThrownBy(() -> scenario(target, ""))
        .hasMessageContaining("*******")
        .hasMessageNotContaining("hunter2");
  }
}
