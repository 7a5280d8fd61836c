package dev.lastcall.recordings;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The reply to Prometheus's {@code query_range}, read one series at a time. */
final class PrometheusJson {
  private static final ObjectMapper JSON = new ObjectMapper();

  static boolean fits(List<String> head) {
    // With a stray first line it is still JSON, and the message should say what is wrong with it.
    return head.get(0).strip().startsWith("{")
        || (head.size() > 1 && head.get(1).strip().matches("\\{\\s*(\"(status|data)\".*)?"));
  }

  static void read(FileScan scan) throws IOException {
    Set<String> queries = new LinkedHashSet<>();
    try (BoundedReader text = BoundedReader.open(scan.file);
        JsonParser json = JSON.createParser(text)) {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        String place = json.getParsingContext().pathAsPointer().toString();
        if (token == JsonToken.START_OBJECT && place.matches("/data/result/\\d+")) {
          series(JSON.readTree(json), scan);
          text.endOfRecord();
        } else if (token == JsonToken.VALUE_STRING && place.equals("/error")) {
          throw new BadRecording(
              "Prometheus answered with an error: %s", Options.quote(json.getText()));
        } else if (token == JsonToken.VALUE_STRING && place.matches("(/data)?/(query|expr)")) {
          // Prometheus does not repeat the query, but a script that saves its reply may.
          queries.add(json.getText());
        } else if (token == JsonToken.VALUE_STRING && place.matches("/warnings/\\d")) {
          scan.notes.add("Prometheus warned: " + Options.quote(json.getText()));
        } else if (token == JsonToken.VALUE_TRUE && place.equals("/isPartial")) {
          scan.notes.add("The reply says that it is partial, so its values may be too low.");
        }
      }
    } catch (JsonProcessingException e) {
      String where = e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
      throw new BadRecording(
          "the JSON is broken%s: %s", where, Options.quote(e.getOriginalMessage()));
    }
    if (!scan.series.sawAny()) {
      throw new BadRecording(
          "this JSON has no series under data.result, as a reply to Prometheus's query_range has. A"
              + " JSON log needs one object on each line");
    }
    if (queries.size() > 1) {
      throw new BadRecording(
          "it joins the replies to several queries: %s. Keep one", Options.list(queries));
    }
    queries.forEach(scan.series::madeBy);
  }

  private static void series(JsonNode result, FileScan scan) {
    if (!result.path("values").isArray()) {
      throw new BadRecording("a series has no \"values\". Ask Prometheus's query_range, not query");
    }
    TimeSeries series =
        scan.series.offer(name(result.path("metric")), "", TimeSeries.Origin.PROMETHEUS, true);
    if (series == null) {
      return;
    }
    int number = 0;
    for (JsonNode pair : result.path("values")) {
      String where = "sample " + ++number;
      series.add(scan, pair.path(0).asText(), pair.path(1).asText(), where, pair.toString());
    }
  }

  private static String name(JsonNode metric) {
    return metric.path("__name__").asText()
        + metric.properties().stream()
            .filter(label -> !label.getKey().equals("__name__"))
            .map(label -> label.getKey() + "=" + label.getValue().asText())
            .sorted()
            .collect(Collectors.joining(",", "{", "}"));
  }
}
