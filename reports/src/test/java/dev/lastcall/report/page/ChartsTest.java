package dev.lastcall.report.page;

import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.check.Judge;
import dev.lastcall.history.Answer;
import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Story;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Expect;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;

class ChartsTest {
  @Test
  void binsLoseNoTaskAndNoPeak() {
    var replay = new Plan.Replayed("log", 1_000_000, List.of(4.0, 10.0), 2, 1);
    Story story =
        new Story(
                new Plan.Load(
                    "default", Carrier.HTTP, Expect.NOTHING, Story.FILE, NEVER, List.of(replay)))
            .pool(NEVER, NEVER, NEVER)
            .endsAt(600_000);
    IntStream.range(0, 3)
        .forEach(
            i -> story.accepted(1000).job(Job.Fate.RETURNED, 1001 + i, 1003 + i).completed(1010));
    History history = story.task(2000, 2040, Answer.REJECTED, 503, null).history();
    var charts = Charts.of(Figures.of(history, Judge.judge(history)));
    assertThat(values(charts.get(0), "recorded, as scaled and compressed").sum()).isEqualTo(28);
    assertThat(values(charts.get(0), "offered").sum()).isEqualTo(4);
    assertThat(values(charts.get(0), "rejected").sum()).isEqualTo(1);
    assertThat(values(charts.get(0), "completed").sum()).isEqualTo(3);
    assertThat(values(charts.get(1), "running and waiting").max()).hasValue(3);
    assertThat(values(charts.get(2), "active").max()).hasValue(2);
    assertThat(values(charts.get(3), "worst").max()).hasValue(40);
    assertThat(values(charts.get(4), "queue wait, median").max()).hasValue(2);
  }

  private static DoubleStream values(JsonNode chart, String label) {
    return stream(chart.get("series"))
        .filter(series -> series.get("label").asText().equals(label))
        .flatMap(series -> stream(series.get("values")))
        .mapToDouble(JsonNode::asDouble);
  }

  private static Stream<JsonNode> stream(JsonNode array) {
    return StreamSupport.stream(array.spliterator(), false);
  }
}
