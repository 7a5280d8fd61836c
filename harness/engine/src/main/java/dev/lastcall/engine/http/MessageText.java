package dev.lastcall.engine.http;

import dev.lastcall.engine.load.TaskValues;
import dev.lastcall.scenario.SetupStep;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** A part of a message that has no content type. Its values stay text, as in a request's body. */
public final class MessageText {
  private final RequestText text;
  private final UnaryOperator<String> values;

  private MessageText(String text, String type, Submit submit, UnaryOperator<String> values) {
    this.values = values;
    Place known = Place.inBody(type, "\"");
    this.text =
        new RequestText(
            text,
            name ->
                name.equals("id")
                    || name.startsWith(SetupStep.PREFIX)
                    || submit.column(name) != null,
            name -> known.write(values.apply(name)),
            before -> Place.inBody(type, before));
  }

  /** A body, which is JSON or XML if it begins as that does. */
  public static MessageText body(String text, Submit submit, UnaryOperator<String> values) {
    return new MessageText(text, typeOf(text), submit, values);
  }

  /** A key or a header's value. */
  public static MessageText plain(String text, Submit submit, UnaryOperator<String> values) {
    return new MessageText(text, "text/plain", submit, values);
  }

  /** A workload's headers, that of {@code expect.context} among them, by name in any case. */
  public static Map<String, MessageText> headers(Workload workload, UnaryOperator<String> values) {
    Submit submit = workload.submit();
    Map<String, MessageText> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    submit.headers().forEach((name, value) -> headers.put(name, plain(value, submit, values)));
    String context = workload.expect().context();
    if (context != null) {
      headers.putIfAbsent(context, plain("${id}", submit, values));
    }
    return headers;
  }

  /** The content type that a body seems to have. */
  public static String typeOf(String body) {
    String start = body.stripLeading();
    if (start.startsWith("{") || start.startsWith("[")) {
      return "application/json";
    }
    return start.startsWith("<") ? "application/xml" : "text/plain";
  }

  public String fill(TaskValues task) {
    return text.fill(task.over(values));
  }
}
