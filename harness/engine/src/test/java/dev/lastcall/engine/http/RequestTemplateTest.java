package dev.lastcall.engine.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.load.Loads;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Submit;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RequestTemplateTest {
  private static RequestTemplate template(String value) {
    Submit submit =
        Submit.Http.to("/a?k=${env:K}&id=${id}")
            .with(Submit.Http::headers, Map.of("X-Key", "${env:K}"))
            .with(Submit.Http::body, "{\"k\": \"${env:K}\", \"id\": \"${id}\"}")
            .with(Submit.Http::rejected, Set.of())
            .with(Submit.Http::connections, Submit.Connections.FRESH);
    return new RequestTemplate(Loads.of(submit, new Phase.Burst(1)), name -> value);
  }

  @Test
  void aValueStaysTextWhereverItGoes() {
    RequestTemplate template = template("a\"b&c ${id}");
    assertThat(template.path("t-1")).isEqualTo("/a?k=a%22b%26c%20%24%7Bid%7D&id=t-1");
    assertThat(new String(template.body("t-1"), UTF_8))
        .isEqualTo("{\"k\": \"a\\\"b&c ${id}\", \"id\": \"t-1\"}");
    try (var http = new HttpTransport(template, () -> "")) {
      assertThat(http.headers("t-1").get("x-key")).isEqualTo("a\"b&c ${id}");
    }
  }

  @Test
  void aLineBreakCannotStartAnotherHeader() {
    assertThatThrownBy(() -> template("a\r\nX-Admin: 1"))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("submit.headers.X-Key");
  }
}
