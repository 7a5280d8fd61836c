package dev.lastcall.engine.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.log.Secrets;
import dev.lastcall.engine.log.TargetLog;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogSignTest {
  private final TargetLog log = new TargetLog(new Secrets(name -> null));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "App \"a/b\" Started in 2 s\n",
        "App \u001b[1;32m\"a/b\"\u001b[0m Started in 2 s\r\n",
        "{\"message\":\"App \\\"a\\/b\\\"\\u001b[0m Started in 2 s\"}\n",
        "App \"a/b\" Started in"
      })
  void theTextIsFoundAsAPersonWouldReadIt(String line) throws IOException {
    LogSign sign = new LogSign(log, "\"a/b\" Started in");
    assertThat(sign.shows()).isFalse();

    log.write(line.getBytes(UTF_8));

    assertThat(sign.shows()).isTrue();
  }

  @Test
  void onlyThePresentLifeCounts() throws IOException {
    log.write("Started\nStarted".getBytes(UTF_8));
    assertThat(new LogSign(log, "Started").shows()).isTrue();
    log.lifeBegins();
    log.write("started\n".getBytes(UTF_8));

    LogSign sign = new LogSign(log, "Started");

    assertThat(sign.shows()).isFalse();
    assertThat(sign.whyNot()).contains("other upper and lower case");
  }
}
