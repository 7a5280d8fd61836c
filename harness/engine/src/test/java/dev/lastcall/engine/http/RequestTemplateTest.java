package dev.lastcall.engine.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.load.Loads;
import dev.lastcall.engine.load.TaskValues;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestTemplateTest {
  private static final TaskValues TASK = name -> name.equals("id") ? "t-1" : null;

  private static RequestTemplate template(String value) {
    Submit submit =
        Submit.Http.to("/a?k=${env:K}&id=${id}")
            .with(Submit.Http::headers, Map.of("X-Key", "${env:K}"))
            .with(Submit.Http::body, "{\"k\": \"${env:K}\", \"id\": \"${id}\"}")
            .with(Submit.Http::rejected, Set.of())
            .with(Submit.Http::connections, Submit.Connections.FRESH);
    return RequestTemplate.of(Loads.of(submit, new Phase.Burst(1)), name -> value);
  }

  @Test
  void aValueStaysTextWhereverItGoes() {
    RequestTemplate template = template("a\"b&c ${id}");
    assertThat(template.path(TASK)).isEqualTo("/a?k=a%22b%26c%20%24%7Bid%7D&id=t-1");
    assertThat(new String(template.body(TASK), UTF_8))
        .isEqualTo("{\"k\": \"a\\\"b&c ${id}\", \"id\": \"t-1\"}");
    try (var http = new HttpTransport(template, () -> "", false)) {
      assertThat(http.headers(TASK).get("x-key")).isEqualTo("a\"b&c ${id}");
    }
  }

  @Test
  void aLineBreakCannotStartAnotherHeader() {
    assertThatThrownBy(() -> template("a\r\nX-Admin: 1"))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("The header X-Key cannot hold ${env:K}");
  }

  private static String written(String type, String body, String cell) {
    Submit.Http submit =
        Submit.Http.to("/")
            .with(Submit.Http::data, Path.of("d.csv"))
            .with(Submit.Http::body, body.replace("CELL", "${data.c}"))
            .withDefaultHeader("content-type", type);
    return new String(new RequestTemplate(submit, false, name -> "").body(name -> cell), UTF_8);
  }

  @Test
  void aCellIsEscapedForWhereItStandsInABody() {
    String cell = "a\"<b> &\n${id}";
    assertThat(written("application/json", "[\"\\\"\", \"CELL\"]", cell))
        .isEqualTo("[\"\\\"\", \"a\\\"<b> &\\n${id}\"]");
    assertThat(written("application/json", "[\"\\\\\", CELL]", "1.5")).isEqualTo("[\"\\\\\", 1.5]");
    assertThat(written("application/json", "[CELL]", "")).isEqualTo("[null]");
    assertThat(written("application/json", "[CELL]", "TRUE")).isEqualTo("[true]");
    assertThat(written("text/xml", "<a>CELL</a>", cell))
        .isEqualTo("<a>a&quot;&lt;b&gt; &amp;\n${id}</a>");
    assertThat(written("application/x-www-form-urlencoded", "a=CELL", "b&c=+"))
        .isEqualTo("a=b%26c%3D%2B");
    assertThat(written("text/plain", "CELL", cell)).isEqualTo(cell);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "p#..#${data.p} is empty or only dots",
        "p##${data.p} is empty or only dots",
        "h#Zoë#${data.h} stands in a header",
        "c#a; admin=1#${data.c} holds a ;",
        "n#1, 2#${data.n} stands outside quotes",
        "n#007#${data.n} stands outside quotes"
      })
  void aRowThatCannotStayTextIsRefusedBeforeTheRun(
      String column, String cell, String message, @TempDir Path folder) throws IOException {
    String row =
        Stream.of("p", "h", "c", "n")
            .map(it -> it.equals(column) ? Objects.toString(cell, "") : "1")
            .collect(Collectors.joining("|"));
    Submit submit =
        Submit.Http.to("/to/${data.p}")
            .with(
                Submit.Http::data,
                Files.writeString(folder.resolve("d.csv"), "p|h|c|n\na/b|1|1|1\n" + row))
            .with(Submit.Http::headers, Map.of("X-A", "${data.h}", "cookie", "s=${data.c}"))
            .with(Submit.Http::body, "[${data.n}]");

    assertThatThrownBy(() -> new HttpKind().require(Loads.of(submit, new Phase.Burst(1))))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("d.csv:3: " + message);
  }

  @Test
  void aCellCannotAddAPartToThePathOrTheQuery() {
    Submit.Http submit =
        Submit.Http.to("/to/${data.c}?q=${data.c}").with(Submit.Http::data, Path.of("d.csv"));
    assertThat(new RequestTemplate(submit, false, name -> "").path(name -> "a/b?c&d#"))
        .isEqualTo("/to/a%2Fb%3Fc%26d%23?q=a%2Fb%3Fc%26d%23");
  }
}
