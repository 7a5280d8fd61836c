package dev.lastcall.report.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.write.Json;
import dev.lastcall.report.write.Text;
import java.util.List;

/** What {@code timeline.js} draws. */
final class TimelineData {
  private TimelineData() {}

  static ObjectNode of(Figures run, List<TimelineEvent> events) {
    ObjectNode json = Json.object().put("end", Json.seconds(run.end()));
    run.budget()
        .ifPresent(
            budget ->
                json.putArray("shutdown")
                    .add(budget.began() / 1e6)
                    .add((budget.began() + budget.used()) / 1e6));
    ArrayNode marks = json.putArray("events");
    for (TimelineEvent event : events) {
      marks
          .addObject()
          .put("label", Text.line(event.label()))
          .put("kind", event.kind())
          .put("at", Json.seconds(event.at()))
          .put("until", Json.seconds(event.until()));
    }
    json.putArray("charts").addAll(Charts.of(run));
    return json;
  }
}
