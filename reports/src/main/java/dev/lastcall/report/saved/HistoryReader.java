package dev.lastcall.report.saved;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.lastcall.history.History;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Streams a saved history of any released format, and checks every value and index. */
public final class HistoryReader {
  private HistoryReader() {}

  /**
   * Reads to the end of the input, whose parser must come from an {@code ObjectMapper}. A {@link
   * SetupException} says what is wrong with "it".
   */
  public static History read(JsonParser json) throws IOException {
    if (json.nextToken() != JsonToken.START_OBJECT || !"format".equals(json.nextFieldName())) {
      throw RecordReader.damaged("it does not begin as a history does");
    }
    RecordReader in = new RecordReader(json, Map.of(), new HashMap<>());
    json.nextToken();
    long format = in.whole(1, Long.MAX_VALUE, "format");
    if (format > HistoryWriter.FORMAT) {
      throw new SetupException(
          "it has format %s, and this Lastcall reads up to format %s. Use a newer Lastcall."
              .formatted(format, HistoryWriter.FORMAT));
    }
    History history = format == 1 ? FormatOne.read(json) : in.fields(History.class);
    // Reaching the end of the input is what makes gzip test its checksum.
    if (json.nextToken() != null) {
      throw RecordReader.damaged("more follows its end");
    }
    HistoryRules.require(history);
    return history;
  }
}
