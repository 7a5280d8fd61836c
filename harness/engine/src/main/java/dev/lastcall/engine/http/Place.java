package dev.lastcall.engine.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.lastcall.scenario.SetupException;
import java.util.Locale;

/** Where in a request a value stands, and so how it is written to stay text. */
enum Place {
  SEGMENT,
  URL,
  HEADER,
  COOKIE,
  JSON_STRING,
  JSON_VALUE,
  XML,
  PLAIN;

  private static final ObjectReader JSON =
      new ObjectMapper().reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  /** The place after this start of a path. */
  static Place inPath(CharSequence before) {
    String start = before.toString();
    return start.endsWith("/") && !start.contains("?") ? SEGMENT : URL;
  }

  /** The place after this start of a body. */
  static Place inBody(String contentType, CharSequence before) {
    String type = contentType.toLowerCase(Locale.ROOT);
    if (type.contains("json")) {
      boolean quoted = false;
      for (int i = 0; i < before.length(); i += before.charAt(i) == '\\' ? 2 : 1) {
        quoted ^= before.charAt(i) == '"';
      }
      return quoted ? JSON_STRING : JSON_VALUE;
    }
    if (type.contains("xml")) {
      return XML;
    }
    return type.contains("urlencoded") ? URL : PLAIN;
  }

  /** The value as it is written here, or a {@link SetupException} that says why it cannot be. */
  String write(String value) {
    return switch (this) {
      case SEGMENT -> {
        refuseIf(
            value.isEmpty() || value.equals(".") || value.equals(".."),
            "is empty or only dots, which would change the path.");
        yield RequestTemplate.inUrl(value);
      }
      case URL -> RequestTemplate.inUrl(value);
      case HEADER -> {
        refuseIf(
            value.chars().anyMatch(c -> c < ' ' || c > '~'),
            "stands in a header, so it must be ASCII text with no line break.");
        yield value;
      }
      case COOKIE -> {
        refuseIf(value.contains(";"), "holds a ; which would start another cookie.");
        yield HEADER.write(value);
      }
      case JSON_STRING -> new String(JsonStringEncoder.getInstance().quoteAsString(value));
      case JSON_VALUE -> jsonValue(value);
      case XML ->
          value
              .replace("&", "&amp;")
              .replace("<", "&lt;")
              .replace(">", "&gt;")
              .replace("\"", "&quot;")
              .replace("'", "&apos;");
      case PLAIN -> value;
    };
  }

  private static String jsonValue(String value) {
    // Spreadsheets save true and false in capitals.
    String json =
        value.equals("TRUE") || value.equals("FALSE") ? value.toLowerCase(Locale.ROOT) : value;
    try {
      return JSON.readTree(json).isMissingNode() ? "null" : json;
    } catch (JsonProcessingException e) {
      throw new SetupException(
          "stands outside quotes in a JSON body, but is no JSON value such as 1.5 or true. If it"
              + " is text, put quotes around the placeholder.");
    }
  }

  private static void refuseIf(boolean wrong, String problem) {
    if (wrong) {
      throw new SetupException(problem);
    }
  }
}
