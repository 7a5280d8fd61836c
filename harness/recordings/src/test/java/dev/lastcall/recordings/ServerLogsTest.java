package dev.lastcall.recordings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerLogsTest {
  private static final String HAPROXY =
      "192.0.2.7:51000 [01/Mar/2026:12:00:0%s] web app/a1 0/0/0/9000/+9001 201 +88 - - ----"
          + " 3/3/1/1/0 0/0 %s~";

  private SampleFiles samples;

  @BeforeEach
  void folder(@TempDir Path folder) {
    samples = new SampleFiles(folder);
  }

  @Test
  void takesHaproxysArrivalAndNotSyslogsTime() {
    String log =
        "Mar  1 12:00:09 edge haproxy[31]: "
            + HAPROXY.formatted("0.250", "{shop.example|curl} {} \"POST /orders HTTP/1.1\"")
            + HAPROXY.formatted("1.000", "\"GET /orders/7 HTTP/1.1\" 0/0000/0/0/0 shop/TLSv1.3/AES")
            + HAPROXY.formatted("1.500", "\"POST https://shop.example/orders?cut-short-he")
            + HAPROXY.formatted("2.750", "\"<BADREQ>\"");
    assertThat(samples.read(log).counts()).containsExactly(1, 2, 1);
    assertThat(samples.read(log, "path=POST /orders").arrivals())
        .containsExactly(250_000, 1_500_000);
    assertThat(samples.read(log, "zone=Europe/Berlin&from=2026-03-01T11:00:01Z").counts())
        .containsExactly(2, 1);
  }

  @Test
  void haproxysOtherLinesAreNeitherRequestsNorDamage() {
    String others =
        """
        edge haproxy[31]: Server app/a1 is DOWN, reason: Layer4 timeout
        edge haproxy[31]: backend app has no server available!
        [WARNING]  (31) : Exiting Master process...
        192.0.2.7:51000 [01/Mar/2026:12:00:05.000] web/1: SSL handshake failure
        192.0.2.7:51000 [01/Mar/2026:12:00:05.000] sql sql/db 1/0/70 512 -- 1/1/0/0/0 0/0
        """;
    Recording log =
        samples.read(others.repeat(30) + HAPROXY.formatted("0.250", "\"GET / HTTP/2\""));
    assertThat(log.counts()).containsExactly(1);
    assertThat(log.notes()).singleElement().asString().contains("Left out 150 lines", "is DOWN");
    assertThatThrownBy(() -> samples.read(others)).hasMessageContaining("option httplog");
  }

  @Test
  void envoysConnectionsAndOwnMessagesAreNeitherRequestsNorDamage() {
    String others =
        """
        [2026-03-01 12:00:00.100][1][info][main] [source/server/server.cc:1] starting main loop
        2026-03-01T12:00:00.200000Z\tinfo\tEnvoy proxy is ready
        [2026-03-01T12:00:00.300Z] "- - -" 0 - - - "-" 154 9 226 - "-" "-" "-" "-" "192.0.2.7:5432"
        """;
    Recording log =
        samples.read(others.repeat(30) + "[2026-03-01T12:00:01.310Z] \"POST / HTTP/2\" 0 DC");
    assertThat(log.counts()).containsExactly(1);
    assertThat(log.notes()).singleElement().asString().contains("Left out 90 lines");
    assertThatThrownBy(() -> samples.read(others)).hasMessageContaining("holds no requests");
  }

  @Test
  void envoysConnectionsAreNoRequestsInJsonEither() {
    String line = "{\"start_time\":\"2026-03-01T12:00:00.300Z\",\"method\":%s,\"path\":%s}~";
    String log =
        line.formatted("\"GET\"", "\"/\"")
            + line.formatted("null", "null")
            + line.formatted("\"-\"", "\"-\"");
    assertThat(samples.read(log).counts()).containsExactly(1);
  }

  @Test
  void countsTheLinesThatSyslogFolded() {
    String line = SampleFiles.combined(0, "GET /").strip();
    assertThat(
            samples
                .read(
                    "web nginx: " + line + "~web nginx: message repeated 4 times: [ " + line + "]")
                .counts())
        .containsExactly(5);
  }

  @Test
  void readsAClassicLoadBalancersHttpFailedAndTcpLines() {
    String log =
        """
        2026-03-01T12:00:00.250000Z front 192.0.2.7:9 10.0.0.1:80 0.00007 4.5 0.00005 201 201 9 9 "POST https://shop.example:443/orders HTTP/1.1" "curl/8" AES TLSv1.2
        2026-03-01T12:00:02.500000Z front 192.0.2.7:9 - -1 -1 -1 503 0 0 0 "POST http://shop.example:80/orders HTTP/1.1"
        2026-03-01T12:00:01.000001Z front 192.0.2.7:9 10.0.0.1:80 0.001 0.00002 0.00002 - - 82 305 "- - - " "-" - -
        """;
    assertThat(samples.read(log).counts()).containsExactly(1, 1, 1);
    assertThat(samples.read(log, "path=POST /orders").arrivals())
        .containsExactly(250_000, 2_500_000);
  }

  @Test
  void followsEachFieldsLineOfIisAndGoesBackByTheTimeTaken() {
    String log =
        """
        #Software: Microsoft Internet Information Services 10.0
        #Date: 2026-03-01 12:00:00
        #Fields: date time s-ip cs-method cs-uri-stem cs-uri-query cs(User-Agent) time-taken
        2026-03-01 12:00:00 10.0.0.1 GET /health - Agent+(x) 15
        2026-03-01 12:00:09 10.0.0.1 POST /orders a=1 "An agent" 8100
        \ufeff#Fields: cs-uri-stem cs-method time date
        /orders POST 12:00:02 2026-03-01
        """;
    assertThat(samples.read(log).counts()).containsExactly(1, 1, 1);
    assertThat(samples.read(log).exact()).isFalse();
    assertThat(samples.read(log).notes()).isEmpty();
    assertThat(samples.read(log, "path=POST /orders").counts()).containsExactly(0, 1, 1);
    assertThat(samples.read(log, "zone=Asia/Tokyo").span()).startsWith("from 2026-03-01 21:00:00");
  }

  @Test
  void cloudFrontHasTabsAndSeconds() {
    String log =
        """
        #Version: 1.0
        #Fields: date time x-edge-location cs-method cs-uri-stem time-taken
        2026-03-01\t12:00:03\tFRA2\tGET\t/a\t3.002
        2026-03-01\t12:00:01\tFRA2\tGET\t/b\t0.001
        """;
    assertThat(samples.read(log, "path=/a").counts()).containsExactly(1, 0);
  }

  @Test
  void saysWhatAW3cLogLacks() {
    assertThat(samples.read("#Fields: time time-taken~12:00:00 900").notes())
        .singleElement()
        .asString()
        .contains("unit of time-taken");
    assertThatThrownBy(() -> samples.read("#Fields: time~12:00:00", "path=/a"))
        .hasMessageContaining("no path to filter by");
    assertThatThrownBy(() -> samples.read("#Version: 1.0~#Fields: c-ip~192.0.2.7"))
        .hasMessageContaining("names date and time");
    assertThatThrownBy(
            () ->
                samples.read("#Date: 2026-03-01~#Fields: time~12:00:00~#Date: 2026-03-02~12:00:00"))
        .hasMessageContaining("several days");
  }
}
