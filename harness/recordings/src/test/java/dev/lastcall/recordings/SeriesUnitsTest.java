package dev.lastcall.recordings;

import static dev.lastcall.recordings.SampleFiles.options;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lastcall.scenario.SetupException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SeriesUnitsTest {
  private SampleFiles samples;

  @BeforeEach
  void folder(@TempDir Path folder) {
    samples = new SampleFiles(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2.5k/s | 2500
          2.5 K/s | 2500
          2.5K req/s | 2500
          2.5 kreq/s | 2500
          2.5 Kops/s | 2500
          2.5 krps | 2500
          2.5 kHz | 2500
          2.5 Mreq/s | 2500000
          2.5M req/s | 2500000
          2.5 Mil req/s | 2500000
          0.5B req/s | 500000000
          250 mreq/s | 0.25
          250 mops/s | 0.25
          250 mrps | 0.25
          250 µreq/s | 0.00025
          250 msg/s | 250
          250 messages/s | 250
          250 uploads/sec | 250
          250 REQ/S | 250
          1.2K req/m | 20
          120 msgs/m | 2
          120 requests per minute | 2
          120 reqpm | 2
          600 req/5m | 2
          7200 req/h | 2
          86.4K req/day | 1
          2 req/ms | 2000
          """)
  void aCellsPrefixAndUnitCountWhateverItsNeighbourHas(String cell, double rate) {
    double[] values = read(Measure.REQUESTS, "api", cell, "7 req/s", null).values();
    assertThat(values[0]).isCloseTo(rate, withinPercentage(1e-6));
    assertThat(values[15]).isEqualTo(7);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          REQUESTS | orders/min | 10
          REQUESTS | ordersPerMinute | 10
          REQUESTS | requests_per_hour | 0.16666666667
          REQUESTS | requests per 5 minutes | 2
          REQUESTS | requests/10s | 60
          REQUESTS | rate (kreq/s) | 600000
          REQUESTS | load (k req/s) | 600000
          REQUESTS | load [k/min] | 10000
          REQUESTS | requests per 2m30s | 4
          REQUESTS | calls per pod per minute | 10
          REQUESTS | mrps | 0.6
          REQUESTS | GET /day | 600
          REQUESTS | /stats/hour/100 (rpm) | 10
          REQUESTS | {uri="/stats/{id}/min"} | 600
          REQUESTS | rate(s3_calls_total{uri="/a/{id}"}[1m]) | 600
          LATENCY | s3 p99 ms | 0.6
          REQUESTS | request rate (5m) | 600
          REQUESTS | job:jobs:rate5m | 600
          REQUESTS | job:jobs:increase5m | 2
          REQUESTS | rate(jobs_total[5m]) | 600
          REQUESTS | increase(jobs_total[1m]) | 10
          REQUESTS | sum by (pod) (increase(jobs_total{path=~"/a*2/60"}[2m30s] offset 1h)) | 4
          REQUESTS | sum(increase(jobs_total[5m])) by (pod) / 5 | 10
          REQUESTS | increase(jobs_total[1m])/60 | 600
          REQUESTS | increase(jobs_total[$__interval]) | 40
          REQUESTS | 60 * sum(irate(jobs_total[$__rate_interval])) | 10
          REQUESTS | round(rate(jobs_total[1m]) * 60 * 60, 0.1) | 0.16666666667
          REQUESTS | sum(rate(jobs_total[1m])) / 1000 | 600000
          REQUESTS | (rate(a_total[1m]) + rate(b_total[1m]) or vector(0)) * 60 > 0 | 10
          REQUESTS | max_over_time(rate(jobs_total[1m])[10m:1m]) | 600
          REQUESTS | sum(rate(http_server_requests_seconds_count[1m])) | 600
          REQUESTS | job:jobs:rate5m * 60 | 10
          REQUESTS | 'sum(count_over_time({app="shop"} |= "POST" [5m]))' | 2
          LATENCY | p99 (us) | 0.0006
          LATENCY | us-east p99 in ms over 5 minutes | 0.6
          LATENCY | wait_seconds (ms) | 0.6
          LATENCY | histogram_quantile(0.99, sum(rate(wait_seconds_bucket[5m])) by (le)) | 600
          LATENCY | histogram_quantile(0.99, rate(wait_seconds_bucket[5m])) * 1000 | 0.6
          LATENCY | histogram_quantile(0.99, rate(wait_milliseconds_bucket[5m])) / 1e3 | 600
          LATENCY | 1000 * rate(wait_seconds_sum[1m]) / rate(wait_seconds_count[1m]) | 0.6
          LATENCY | wait_seconds{quantile="0.99"} * 1000 | 0.6
          """)
  void aNameOrItsQueryGivesTheUnit(Measure measure, String name, double value) {
    assertThat(read(measure, name, "600", "600", null).values()[0])
        .isCloseTo(value, withinPercentage(1e-6));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sum(rate(failed_total[1m])) / sum(rate(calls_total[1m])) | 0.5
          100 * rate(failed_total[1m]) / rate(calls_total[1m]) | 0.005
          1 - rate(good_total[1m]) / rate(calls_total[1m]) | 0.5
          error_ratio * 100 | 0.005
          """)
  void aQueryGivesAShareItsUnit(String query, double share) {
    assertThat(read(Measure.SHARE, query, "0.5", "0.5", null).values()[0])
        .isCloseTo(share, withinPercentage(1e-6));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          api | 600 kfoo/s | "kfoo/s" (line 2 | kreq/s | 600000
          api | 600 kB/s | "kB/s" | rates | 600
          api | 600 B/s | "B/s" | rates | 600
          api | 600 B | "B" | counts | 40
          api | 600m | "m" | mreq/s | 0.6
          api | 0.6K req/fortnight | "req/fortnight" | req/10s | 60
          requests (thousands) | 600 | "thousands" | k/15s | 40000
          req/s (x1000) | 600 | "x1000" | kreq/s | 600000
          requests (k) | 600 | "k" | k/s | 600000
          requests (5m) | 600 | "5m" | req/5m | 2
          hourly rate | 600 | "hourly" | req/h | 0.16666666667
          traffic MB/s | 600 | "MB/s" | rates | 600
          tpm-service | 600 | "tpm" | rates | 600
          1000 req/s | 600 | "1000" | kreq/s | 600000
          requests each minute | 600 | "minute" | per-minute | 10
          rps or rpm | 600 | "rpm" | per-minute | 10
          rate(jobs_total[1m]) * 10 | 600 | * 10 | rates | 600
          rate(jobs_total[1m]) + 5 | 600 | + 5 | rates | 600
          rate(jobs_total[1m]) * 0 | 600 | * 0 | rates | 600
          rate(jobs_total[1m]) / rate(all_total[1m]) | 600 | all_total | rates | 600
          rate(sent_bytes_total[1m]) | 600 | sent_bytes | rates | 600
          increase(jobs_total[$__range]) | 600 | $__range | req/10m | 1
          sum_over_time(job:jobs:rate1m[5m]) | 600 | sum_over_time | req/5s | 120
          ln(rate(jobs_total[1m])) | 600 | ln( | rates | 600
          sum(rate(jobs_total[1m] | 600 | sum(rate | rates | 600
          scale(stats.jobs, 60) | 600 | scale( | per-minute | 10
          requests/1000 | 600 | /1000 | kreq/s | 600000
          increase(jobs_total[1m]) | 600 req/s | does not yield the unit of line 2 | per-minute | 10
          """)
  void whatIsNotUnderstoodIsNamedAndTheOptionSettlesIt(
      String name, String cell, String named, String values, double rate) {
    assertThatThrownBy(() -> read(Measure.REQUESTS, name, cell, cell, null))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll(named, "--values");
    assertThat(read(Measure.REQUESTS, name, cell, cell, "values=" + values).values()[0])
        .isCloseTo(rate, withinPercentage(1e-6));
  }

  @Test
  void aQueryMayNameTheSeriesOfARow() {
    String rows = "Series;Time;Value~rate(a[1m])*60;12:00:00;120~rate(a[1m])*60;12:00:01;60";
    assertThat(samples.read(rows).counts()).containsExactly(2, 1);
  }

  @Test
  void oneCellInAnUnknownUnitIsNotBridgedOver() {
    assertThatThrownBy(() -> read(Measure.REQUESTS, "rps", "900", "2 kfoo/s", "values=rates"))
        .hasMessageContainingAll("\"kfoo/s\" (line 3", "line 2");
    assertThatThrownBy(() -> read(Measure.REQUESTS, "rps", "900 zz", "2 kzz", "values=rates"))
        .hasMessageContainingAll("\"zz\" (line 2", "line 3");
  }

  @Test
  void valuesInAnUnknownUnitDoNotPassForSingleRequests() {
    assertThatThrownBy(() -> samples.read("at,api~12:00:00,5 kfoo/s~12:00:01,6 kfoo/s"))
        .hasMessageContaining("kfoo/s");
  }

  @Test
  void aBareCellTakesTheHeadersUnitAndNotItsNeighbours() {
    assertThat(read(Measure.LATENCY, "p99 (ms)", "500", "2 s", null).values())
        .startsWith(0.5)
        .endsWith(2);
    Path mixed = samples.file("Time,p99~12:00:00,2 s~12:00:01,500~12:00:02,250 ms");
    assertThatThrownBy(() -> Recording.read(mixed, options(null), Measure.LATENCY))
        .hasMessageContainingAll("line 3", "--values");
    assertThat(Recording.read(mixed, options("values=ms"), Measure.LATENCY).values())
        .containsExactly(2, 0.5, 0.25);
  }

  @Test
  void saysWhatItConvertedOrTookForGranted() {
    assertThat(read(Measure.REQUESTS, "increase(jobs_total[2m])", "6", "6", null).notes())
        .singleElement()
        .asString()
        .contains("the requests in 120 s", "--values");
    assertThat(read(Measure.REQUESTS, "api", "6 req/s", "6 req/s", "values=per-minute").notes())
        .singleElement()
        .asString()
        .contains("keep their own unit");
    assertThat(samples.read("Time,api~12:00:00,6~12:00:01,5").notes())
        .singleElement()
        .asString()
        .contains("as requests a second");
  }

  @Test
  void aZoneWithNoKnownOffsetIsNamed() {
    assertThat(samples.read("at~2026-07-01 12:00:00 BST").notes())
        .singleElement()
        .asString()
        .contains("\"BST\"", "--zone");
    String spring = "at~2026-03-29 00:59:59 GMT~2026-03-29 02:00:00 BST";
    assertThatThrownBy(() -> samples.read(spring)).hasMessageContainingAll("\"BST\"", "--zone");
    assertThat(samples.read(spring, "zone=Europe/London").counts()).containsExactly(1, 1);
  }

  private Recording read(
      Measure measure, String name, String first, String second, @Nullable String options) {
    String table =
        "Time,\"%s\"\n12:00:00,%s\n12:00:15,%s\n"
            .formatted(name.replace("\"", "\"\""), first, second);
    return Recording.read(samples.file(table.getBytes(UTF_8)), options(options), measure);
  }
}
