package dev.lastcall.engine.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.Locale;
import java.util.stream.Stream;

/** Writes a JSON log's record as a plain log would have it: level, message and stack trace. */
final class JsonRecord {
  /** Pino's and Bunyan's number for an error. */
  private static final int ERROR_LEVEL = 50;

  /** Empty if it has no field that is known. */
  static String plain(JsonNode record) {
    JsonNode level = first(record, "/level", "/log/level", "/log.level", "/severity", "/levelname");
    String word =
        level.isNumber()
            ? (level.asInt() >= ERROR_LEVEL ? "ERROR" : "")
            : level.asText().toUpperCase(Locale.ROOT);
    String message = first(record, "/message", "/msg", "/event").asText();
    JsonNode error =
        first(
            record,
            "/stack_trace",
            "/error.stack_trace",
            "/stackTrace",
            "/exc_info",
            "/stack",
            "/exception",
            "/thrown",
            "/throwable",
            "/error",
            "/err");
    String trace = trace(error);
    String between = trace.isEmpty() ? "" : trace.contains("\n") ? "\n" : ": ";
    return message.isEmpty() && trace.isEmpty()
        ? ""
        : (word + " " + message).strip() + between + trace;
  }

  private static String trace(JsonNode error) {
    JsonNode text = error.isObject() ? first(error, "/stack_trace", "/stack") : error;
    if (text.isTextual() || !error.isObject()) {
      return text.asText();
    }
    String type = first(error, "/exceptionType", "/className", "/type", "/name").asText("Error");
    String message = first(error, "/message").asText();
    JsonNode cause = first(error, "/causedBy/exception", "/cause");
    return type
        + (message.isEmpty() ? "" : ": " + message)
        + "\n\tat ..."
        + (cause.isObject() ? "\nCaused by: " + trace(cause) : "");
  }

  private static JsonNode first(JsonNode record, String... pointers) {
    return Stream.of(pointers)
        .map(record::at)
        .filter(node -> !node.isMissingNode() && !node.isNull())
        .findFirst()
        .orElse(MissingNode.getInstance());
  }
}
