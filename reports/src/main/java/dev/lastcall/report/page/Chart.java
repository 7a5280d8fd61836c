package dev.lastcall.report.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.report.write.Json;
import dev.lastcall.report.write.Text;
import dev.lastcall.scenario.Words;

/** One chart's data, as {@code timeline.js} reads it. */
final class Chart {
  /** What a bin's value is. */
  enum Kind {
    /** Tasks a second. */
    RATE,
    /** The most at once. */
    LEVEL,
    /** Milliseconds. */
    TIME
  }

  private final ObjectNode json;
  private final ArrayNode series;

  Chart(String title, Kind kind, Bins bins) {
    json =
        Json.object()
            .put("title", title)
            .put("kind", Words.of(kind))
            .put("width", bins.width() / 1e6);
    series = json.putArray("series");
  }

  /** Adds a line in one of the script's pens. NaN is a gap. */
  Chart line(String label, String pen, double[] values) {
    ArrayNode array =
        series.addObject().put("label", Text.line(label)).put("pen", pen).putArray("values");
    for (double value : values) {
      if (Double.isNaN(value)) {
        array.addNull();
      } else if (value == Math.rint(value)) {
        array.add((long) value);
      } else {
        array.add(Math.round(value * 1e3) / 1e3);
      }
    }
    return this;
  }

  ObjectNode json() {
    return json;
  }
}
