package dev.lastcall.recordings;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The plain values of the JSON object on a log's line, as written, by their dotted keys. */
record JsonLine(Map<String, String> values) {
  // Without escape=json, nginx writes a quote as \x22.
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  /** Null unless the line ends with one object. Syslog or kubectl may have put text before it. */
  static @Nullable JsonLine parse(String line) {
    int start = line.indexOf('{');
    if (start < 0) {
      return null;
    }
    int end = line.length() - (line.endsWith(",") ? 1 : 0);
    try (JsonParser json = JSON.createParser(line.substring(start, end))) {
      Map<String, String> values = new HashMap<>();
      json.nextToken();
      collect(json, "", values);
      return json.nextToken() == null ? new JsonLine(values) : null;
    } catch (IOException e) {
      return null;
    }
  }

  /** The form in which keys are compared, so that start_time, startTime and StartTime are one. */
  static String key(String name) {
    StringBuilder key = new StringBuilder(name.length());
    for (int i = 0; i < name.length(); i++) {
      if ("_-@: ".indexOf(name.charAt(i)) < 0) {
        key.append(Character.toLowerCase(name.charAt(i)));
      }
    }
    return key.toString();
  }

  /** The value, or an empty text. */
  String get(String key) {
    return values.getOrDefault(key, "");
  }

  /** The first of these keys that the object has with such a value, or an empty text. */
  String first(List<String> keys, Predicate<String> test) {
    for (String key : keys) {
      String value = values.get(key);
      if (value != null && test.test(value)) {
        return key;
      }
    }
    return "";
  }

  boolean hasAny(List<String> keys) {
    return !first(keys, value -> true).isEmpty();
  }

  private static void collect(JsonParser json, String parent, Map<String, String> values)
      throws IOException {
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      JsonToken token = json.nextToken();
      if (token == JsonToken.START_OBJECT) {
        collect(json, parent + key(name) + ".", values);
      } else if (token == JsonToken.START_ARRAY) {
        json.skipChildren();
      } else if (!key(name).isEmpty()) {
        values.put(parent + key(name), token == JsonToken.VALUE_NULL ? "" : json.getText());
      }
    }
  }
}
