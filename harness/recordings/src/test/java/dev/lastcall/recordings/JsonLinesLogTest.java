package dev.lastcall.recordings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonLinesLogTest {
  private static final String NOON = "{'time':'2026-03-01T12:00:00Z','method':'GET','path':'/'}~";

  private SampleFiles samples;

  @BeforeEach
  void folder(@TempDir Path folder) {
    samples = new SampleFiles(folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'msec':'1772366405.000','time_local':'01/Mar/2026:12:00:05 +0000','request':'POST /orders"
            + " HTTP/1.1','request_time':'3.750','agent':'\\x22odd\\x22'}",
        "{'msec':1772366401.350,'request_method':'POST','request_uri':'/orders?a','request_time':0.1,}",
        "{'ts':1772366405.5,'logger':'http.log.access.log0','msg':'handled request','request':"
            + "{'method':'POST','uri':'/orders','headers':{'Path':['/x']}},'duration':4.25}",
        "{'ts':'2026-03-01T12:01:02.750Z','logger':'http.log.access','request':"
            + "{'method':'POST','uri':'/orders'},'duration':'1m1.5s'}",
        "{'Duration':4000000000,'RequestMethod':'POST','RequestPath':'/orders','level':'info',"
            + "'StartUTC':'2026-03-01T12:00:01.25Z','msg':'','time':'2026-03-01T12:00:05Z'}",
        "{'start_time':'2026-03-01T12:00:01.250Z','method':'POST','path':'/orders','duration':4000}",
        "[pod/envoy-1/envoy] {':authority':null,'start_time':'2026-03-01T12:00:01.250Z',"
            + "'method':'POST','x-envoy-origin-path':'/orders'}",
        "{'@timestamp':1772366401250,'http':{'method':'POST','url':'https://shop.example/orders'}}"
      })
  void findsEachServersArrivalMethodAndPath(String line) {
    Recording log = read(NOON + line, "path=POST /orders");
    assertThat(log.arrivals()).containsExactly(1_250_000);
    assertThat(log.notes()).isEmpty();
  }

  @Test
  void wholeSecondsStayWhole() {
    Recording log =
        read(
            NOON + "{'time_iso8601':'2026-03-01T13:00:05+01:00','uri':'/','request_time':2.900}",
            "");
    assertThat(log.counts()).containsExactly(1, 0, 1);
    assertThat(log.exact()).isFalse();
  }

  @Test
  void aServersOtherLinesAreNotRequests() {
    String others =
        "{'ts':1772366400.5,'logger':'http.log.error','msg':'refused','status':502,"
            + "'request':{'method':'GET','uri':'/'}}~"
            + "{'level':'info','msg':'loaded','path':'/etc/proxy.yml','time':'2026-03-01T12:00:00Z'}~";
    Recording log = read(others.repeat(20) + NOON, "");
    assertThat(log.counts()).containsExactly(1);
    assertThat(log.notes()).singleElement().asString().contains("Left out 40 lines");
  }

  @Test
  void namesTheOptionForOtherKeys() {
    String odd = "{'seen':'2026-03-01T12:00:00Z','path':'/'}";
    assertThatThrownBy(() -> read(odd, "")).hasMessageContaining("--time");
    assertThat(read(odd, "time=seen").counts()).containsExactly(1);
    String bare = "{'time':'2026-03-01T12:00:00Z','rps':50}";
    assertThatThrownBy(() -> read(bare, "")).hasMessageContaining("--values");
    assertThat(read(bare, "values=events").counts()).containsExactly(1);
  }

  @Test
  void namesWhatItCouldNotUse() {
    String line = "{'time':'2026-03-01T12:00:00Z','method':'GET','path':'/',%s}~";
    assertThat(read(line.formatted("'duration':40"), "").notes())
        .singleElement()
        .asString()
        .contains("\"40\"", "--time");
    assertThat(read(line.formatted("'msg':'began'") + line.formatted("'msg':'ended'"), "").notes())
        .singleElement()
        .asString()
        .contains("\"began\", \"ended\"");
    assertThat(read(NOON.repeat(2) + NOON.replace("~", "") + NOON + "{'time':'20", "").notes())
        .singleElement()
        .asString()
        .contains("Skipped 2 lines");
  }

  private Recording read(String lines, String options) {
    return samples.read(lines.replace('\'', '"'), options);
  }
}
