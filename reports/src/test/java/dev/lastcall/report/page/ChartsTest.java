package dev.lastcall.report.page;

import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.check.Judge;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Fleet;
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
  void binsLoseNoPeak() {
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
    assertThat(values(charts.get(0), "recorded, as scaled and compressed").max()).hasValue(20);
    assertThat(values(charts.get(0), "offered").max()).hasValue(2.667);
    assertThat(values(charts.get(0), "rejected").max()).hasValue(1);
    assertThat(values(charts.get(0), "completed").max()).hasValue(3);
    assertThat(values(charts.get(1), "running and waiting").max()).hasValue(3);
    assertThat(values(charts.get(2), "active").max()).hasValue(2);
    assertThat(values(charts.get(3), "worst").max()).hasValue(40);
    assertThat(values(charts.get(4), "queue wait, median").max()).hasValue(2);
  }

  @Test
  void aLevelIsThatOfTheFullestReplicaAtEachMoment() {
    Story story = Fleet.of(new Story()).oneStopped().pool(NEVER, NEVER, NEVER);
    story.accepted(1000).job(Job.Fate.RETURNED, 1001, 1500).completed(1500);
    story.replica(2).pool(NEVER, NEVER, NEVER);
    for (long sent : new long[] {1000, 5000, 5001}) {
      story.accepted(sent).job(Job.Fate.RETURNED, sent + 1, sent + 500).completed(sent + 500);
    }
    var charts = Charts.of(Figures.of(story.history(), Judge.judge(story.history())));
    assertThat(charts).hasSize(5);
    for (double[] level :
        List.of(
            values(charts.get(1), "running and waiting").toArray(),
            values(charts.get(2), "active").toArray())) {
      int perSecond = (int) Math.round(1 / charts.get(1).get("width").asDouble());
      assertThat(level[perSecond * 5 / 4]).isEqualTo(1);
      assertThat(level[perSecond * 21 / 4]).isEqualTo(2);
    }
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
