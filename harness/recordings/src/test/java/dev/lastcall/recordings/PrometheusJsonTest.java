package dev.lastcall.recordings;

import static dev.lastcall.recordings.SampleFiles.prometheus;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrometheusJsonTest {
  private SampleFiles samples;

  @BeforeEach
  void folder(@TempDir Path folder) {
    samples = new SampleFiles(folder);
  }

  @Test
  void aRateHoldsForItsStepAndNaNIsAGap() {
    Recording rates =
        samples.read(
            prometheus(
                "{'metric':{},'values':[[1772366400.781,'4.000'],[1772366402.781,'NaN'],[1772366404.781,'4']]}"));
    assertThat(rates.counts()).containsExactly(4, 4, 4, 4, 4, 4);
    assertThat(rates.notes()).anyMatch(note -> note.contains("gap of 2 s from second 2"));
  }

  @Test
  void aCounterIsARunningTotalThatMayReset() {
    String counter =
        "{'metric':{'__name__':'jobs_total'},'values':[[1772366400,'100'],[1772366401,'110'],[1772366402,'3'],[1772366403,'8']]}";
    assertThat(samples.read(prometheus(counter)).counts()).containsExactly(10, 3, 5);
  }

  @Test
  void severalSeriesAreChosenByALabel() {
    String series = "{'values':[[1772366400,'%s'],[1772366401,'1']],'metric':{'pod':'%s'}}";
    String reply = prometheus(series.formatted(5, "a"), series.formatted(7, "b"));
    assertThatThrownBy(() -> samples.read(reply))
        .hasMessageContainingAll("{pod=a}", "{pod=b}", "--series");
    assertThat(samples.read(reply, "series=pod=\"b\"").counts()).containsExactly(7, 1);
    assertThat(samples.read(reply, "series=all").counts()).containsExactly(12, 2);
  }

  @Test
  void aRulesNameOrASavedQueryGivesTheUnit() {
    String series = "{'metric':{%s},'values':[[1772366400,'600'],[1772366401,'300']]}";
    assertThat(
            samples.read(prometheus(series.formatted("'__name__':'job:jobs:increase5m'"))).counts())
        .containsExactly(2, 1);
    String reply = prometheus(series.formatted(""));
    assertThat(samples.read(reply.replaceFirst("}$", ",\"query\":\"rate(a[1m])*60\"}")).counts())
        .containsExactly(10, 5);
    assertThat(samples.read(reply).notes())
        .singleElement()
        .asString()
        .contains("does not name its query", "--values");
    assertThat(samples.read(reply, "values=req/5m").counts()).containsExactly(2, 1);
    assertThat(
            samples.read(reply.replaceFirst("}$", ",\"warnings\":[\"a store is down\"]}")).notes())
        .anyMatch(note -> note.contains("a store is down"));
  }

  @Test
  void aCodeFenceIsNamedAsTheFault() {
    assertThatThrownBy(() -> samples.read("```json~" + prometheus() + "~```"))
        .hasMessageContaining("JSON is broken at line 1");
  }

  @Test
  void saysWhatIsWrongWithOtherReplies() {
    assertThatThrownBy(() -> samples.read("{\"status\":\"error\",\"error\":\"too many points\"}"))
        .hasMessageContaining("too many points");
    assertThatThrownBy(() -> samples.read(prometheus("{'value':[1772366400,'1']}")))
        .hasMessageContaining("query_range, not query");
    assertThatThrownBy(() -> samples.read(prometheus())).hasMessageContaining("no series");
    assertThatThrownBy(() -> samples.read("{\"data\":{\"result\":[{"))
        .hasMessageContaining("JSON is broken");
  }
}
