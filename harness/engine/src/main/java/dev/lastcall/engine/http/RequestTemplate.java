package dev.lastcall.engine.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A workload's request with everything but the task's id filled in, each value as plain text. */
public final class RequestTemplate {
  private static final String ID = "\u0000id\u0000";
  private static final String CONTENT_TYPE = "Content-Type";

  private final Submit.Http submit;
  private final boolean synchronous;
  private final String path;
  private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final @Nullable String body;

  /**
   * Fills in a workload's placeholders.
   *
   * @param values the value of each placeholder but {@code id}
   */
  RequestTemplate(Workload workload, UnaryOperator<String> values) {
    submit = (Submit.Http) workload.submit();
    synchronous = workload.outcomes().source() instanceof Outcomes.Response;
    path = fill(submit.path(), values, value -> inUrl(value).replace("%2F", "/"));
    submit
        .headers()
        .forEach((name, text) -> headers.put(name, fill(text, values, v -> inHeader(name, v))));
    String context = workload.expect().context();
    if (context != null) {
      headers.putIfAbsent(context, ID);
    }
    String text = submit.body();
    if (text != null) {
      headers.putIfAbsent(CONTENT_TYPE, "application/json");
    }
    body = text == null ? null : fill(text, values, this::inBody);
  }

  Submit.Http submit() {
    return submit;
  }

  /** Whether the answer is the whole reply, and not just its status. */
  boolean needsWholeReply() {
    return synchronous || submit.assignedId() instanceof Submit.AssignedId.Json;
  }

  String path(String id) {
    return path.replace(ID, id);
  }

  /** Hands over each header of a task's request. */
  void headers(String id, BiConsumer<String, String> sink) {
    headers.forEach((name, value) -> sink.accept(name, value.replace(ID, id)));
  }

  byte @Nullable [] body(String id) {
    return body == null ? null : body.replace(ID, id).getBytes(UTF_8);
  }

  /** A value as one part of a URL. */
  public static String inUrl(String value) {
    return URLEncoder.encode(value, UTF_8).replace("+", "%20");
  }

  private String inBody(String value) {
    String type = headers.getOrDefault(CONTENT_TYPE, "").toLowerCase(Locale.ROOT);
    if (type.contains("json")) {
      return new String(JsonStringEncoder.getInstance().quoteAsString(value));
    }
    if (type.contains("xml")) {
      return value.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
    }
    return type.contains("urlencoded") ? inUrl(value) : value;
  }

  private static String inHeader(String name, String value) {
    if (value.chars().anyMatch(Character::isISOControl)) {
      throw new SetupException(
          "submit.headers."
              + name
              + ": the value of a placeholder in it has a line break or another"
              + " control character. Remove it from the variable.");
    }
    return value;
  }

  private static String fill(
      String text, UnaryOperator<String> values, UnaryOperator<String> escape) {
    return Placeholders.fill(
        text, name -> name.equals("id") ? ID : escape.apply(values.apply(name)));
  }
}
