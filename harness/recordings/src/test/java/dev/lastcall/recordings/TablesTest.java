package dev.lastcall.recordings;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.scenario.SetupException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TablesTest {
  private SampleFiles samples;

  @BeforeEach
  void folder(@TempDir Path folder) {
    samples = new SampleFiles(folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\ufeff\"Time\",\"api\"\r~2026-03-01 12:00:00,1200\r~2026-03-01 12:00:02,2.5\r~",
        "sep=,~\"Time\",\"api\"~1772366400000,1.20K req/s~1772366402000,2.50 req/s",
        "Series;Time;Value~api;2026-03-01T13:00:00+01:00;1200~api;2026-03-01T12:00:02Z;2.5",
        "Time;api~01.03.2026 12:00:00;1.200~01.03.2026 12:00:02;2,5",
        "Time\tapi~1 Mar 2026 11:59:58 PM\t1\u00a0200~2 Mar 2026 12:00:00 AM\t2,5",
        "Time,api~\"Mar 1, 2026 @ 12:00:00.000\",\"1,200\"~\"Mar 1, 2026 @ 12:00:02.000\",2.5",
        "Requests over time~Exported,2026-03-05 09:00~~Time,api~~3/1/2026 12:00:02,2.5~,~3/1/2026"
            + " 12:00:00,1.2e3",
        "when,api~UTC,req/s~2026-03-01 12:00:00,1200~2026-03-01 12:00:02,2.5",
        "rpm | timestamp~72000 | 1772366400~150 | 1772366402",
        "date,time,count~2026-03-01,12:00:00,2400~2026-03-01,12:00:02,5",
        "Time,RequestCount~12:00:00,2400~12:00:02,5",
        "Time,jobs_total~12:00:00,90000~12:00:02,92400~12:00:04,92405",
        "Time,api~46082.5,1200~46082.500023148,2.5",
        "Time,200~2026-03-01 12:00:00,1200~Time,200~2026-03-01 12:00:02,2.5",
        "second,requests~0,1200~1,1200~2,3~3,2"
      })
  void everySpellingGivesTheSameCurve(String table) {
    assertThat(samples.read(table).counts()).containsExactly(1200, 1200, 3, 2);
  }

  @Test
  void readsUtf16WithTabs() {
    byte[] bytes =
        "\ufeff\"Time\"\t\"api\"\r\n2026-03-01 12:00:00\t4\r\n2026-03-01 12:00:01\t2\r\n"
            .getBytes(UTF_16LE);
    assertThat(Recording.read(samples.file(bytes), Map.of()).counts()).containsExactly(4, 2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Time,a,b~12:00:00,1,2~12:00:01,3,4 | "a", "b" | series=b | 2 4
          Time,a,b~12:00:00,1,2~12:00:01,3,4 | "all" | series=all | 3 7
          Series;Time;Value~a;12:00:00;1~a;12:00:01;3~b;12:00:00;2~b;12:00:01;4 | "a", "b" | series=A | 1 3
          ts,host,count~12:00:00,a,1~12:00:00,b,2~12:00:01,a,3~12:00:01,b,4 | "a", "b" | series=b | 2 4
          timestamp,requests~12:00:00,4~12:00:02,2 | rates | values=counts | 2 2 1 1
          timestamp,requests~12:00:00,4~12:00:02,2 | counts | values=rates | 4 4 2 2
          Time,api~12:00:00,900~12:00:01,904~12:00:02,906 | running total | values=total | 4 2
          timestamp,status~12:00:00,200~12:00:01,200 | events | values=events | 1 1
          Time;api~12:00:00;1.234~12:00:01;2 | 1.234 | decimal=comma | 1234 2
          Time;api~12:00:00;1.234~12:00:01;2 | point or comma | decimal=point | 1 2
          at~01/03/2026 23:59:59~02/03/2026 00:00:00 | day-first or month-first | dates=day-first | 1 1
          start,end~12:00:00.1,12:00:01.2~12:00:00.3,12:00:05.4 | "start", "end" | time=start | 2
          Time,rps~2026-10-25 02:59:59,1~2026-10-25 02:00:00,2~2026-10-25 02:00:01,3 | daylight saving | zone=Europe/Berlin | 1 2 3
          at~2026-03-29 01:59:59.5~2026-03-29 03:00:00.5 | daylight saving | zone=Europe/Berlin | 1 1
          """)
  void doubtNamesTheChoicesAndTheOption(
      String table, String choices, String option, String counts) {
    assertThatThrownBy(() -> samples.read(table))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll(choices, "--" + option.substring(0, option.indexOf('=')));
    assertThat(samples.read(table, option).counts())
        .containsExactly(Arrays.stream(counts.split(" ")).mapToLong(Long::parseLong).toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ~ | | is empty
          Time,api | | no rows with a time
          Time,api~12:00:00,4 | series=api | too few values
          Time,api~12:00:00,4,5~12:00:01,3,5 | | more cells than the header
          Time;api~12:00:00;4.5~12:00:01;3,5 | | does not fit the decimal comma
          Time,api~12:00:00,4 ms~12:00:01,3 ms | | unit of a latency
          Time,api~1.77237E+12,4~1.77237E+12,3 | | spreadsheet rounded
          Time~12:00:00~12:00:15~12:00:30 | | no column of numbers
          time,rps~0,4~1,3 | | no unit of time
          Time,api~12:00:00,4~12:00:01,3 | series=web | It has "api"
          Time,api~12:00:00,4~12:00:01,3 | from=9s | window
          Time,api~12:00:00,4~12:00:01,3 | zone=Mars | Europe/Berlin
          Time,api~12:00:00,4~12:00:01,3 | speed=0 | factor
          Time,api~12:00:00,4~12:00:01,3 | serie=api | no option "serie"
          Time,api~12:00:00,4~12:00:01,NaN | gaps=refuse | gap of 1 s from second 1
          """)
  void refuses(String table, String options, String message) {
    assertThatThrownBy(() -> samples.read(table, options))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "12:00:02,NaN~",
        "12:00:02,~",
        "12:00:02,#DIV/0!~",
        "12:00:02,about 5~",
        "12:00:02,-5~"
      })
  void aGapIsBridgedAndReported(String row) {
    String table = "Time,rps~12:00:00,10~12:00:01,10~" + row + "12:00:03,30~12:00:04,30";
    assertThat(samples.read(table).counts()).containsExactly(10, 10, 20, 30, 30);
    assertThat(samples.read(table).notes())
        .anyMatch(note -> note.contains("gap of 1 s from second 2"));
    assertThat(samples.read(table, "gaps=zero").counts()).containsExactly(10, 10, 0, 30, 30);
  }

  @Test
  void unevenRowsAreEventsWhateverNumbersTheyCarry() {
    Recording events =
        samples.read(
            "TIMESTAMP,tokens,url~2026-03-01 12:00:00.9799600,48,/a~2026-03-01"
                + " 12:00:01.0319600,31,/b~2026-03-01 12:00:03.5,7,/a",
            "path=/a");
    assertThat(events.counts()).containsExactly(1, 0, 0, 1);
    assertThat(events.arrivals()).containsExactly(979_960, 3_500_000);
  }

  @Test
  void eventsWithoutSecondsAreSpreadOverTheirMinute() {
    assertThat(samples.read("at~" + "2026-03-01 12:00~".repeat(120)).counts())
        .hasSize(60)
        .containsOnly(2);
  }

  @Test
  void aDayAboveTwelveSettlesTheOrder() {
    assertThat(samples.read("at~03/12/2026 23:59:59~03/13/2026 00:00:00").counts())
        .containsExactly(1, 1);
  }
}
