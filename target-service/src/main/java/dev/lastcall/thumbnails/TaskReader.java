package dev.lastcall.thumbnails;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a request into a task, refusing whatever a worker or the database would choke on later. */
final class TaskReader {
  static final int MOST_BYTES = 256 * 1024;

  private static final JsonFactory JSON = new JsonFactory();
  private static final Pattern ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,99}");
  private static final Pattern REQUEST_ID = Pattern.compile("[ -~]{0,200}");

  /**
   * Reads {@code {"id": "...", "image": "..."}}.
   *
   * @throws IllegalArgumentException with a message for the submitter
   */
  static Task read(Kind kind, @Nullable String requestId, byte[] body) {
    Map<String, String> fields = fields(body);
    String id = fields.getOrDefault("id", "");
    if (!ID.matcher(id).matches()) {
      throw new IllegalArgumentException(
          "\"id\" must be a letter or digit, then up to 99 of these, '.', '_' or '-'");
    }
    if (requestId != null && !REQUEST_ID.matcher(requestId).matches()) {
      throw new IllegalArgumentException(
          RequestContext.HEADER + " must be at most 200 printable ASCII characters");
    }
    String image = fields.getOrDefault("image", "");
    try {
      Base64.getDecoder().decode(image);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("\"image\" must be Base64", e);
    }
    return new Task(id, kind, requestId, image);
  }

  private static Map<String, String> fields(byte[] body) {
    try (JsonParser json = JSON.createParser(body)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        throw new IllegalArgumentException("The body must be a JSON object");
      }
      Map<String, String> fields = new HashMap<>();
      while (json.nextToken() == JsonToken.FIELD_NAME) {
        String name = json.currentName();
        json.nextToken();
        fields.put(name, json.getValueAsString(""));
        json.skipChildren();
      }
      return fields;
    } catch (IOException e) {
      throw new IllegalArgumentException("The body is not valid JSON", e);
    }
  }
}
