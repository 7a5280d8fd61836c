package dev.lastcall.engine.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.load.ReplyRule;
import dev.lastcall.engine.load.TaskValues;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.SetupStep;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.net.URLEncoder;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A request that lacks only a task's own values and the saved ones. Each value stays text. */
public final class RequestTemplate {
  private static final String CONTENT_TYPE = "Content-Type";

  private final Submit.Http submit;
  private final boolean synchronous;
  private final @Nullable ReplyRule rule;
  private final UnaryOperator<String> values;
  private final RequestText path;
  private final Map<String, RequestText> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final @Nullable RequestText body;

  /** A workload's request. The values are those of the placeholders that all tasks share. */
  static RequestTemplate of(Workload workload, UnaryOperator<String> values) {
    var submit = (Submit.Http) workload.submit();
    String context = workload.expect().context();
    return new RequestTemplate(
        context == null ? submit : submit.withDefaultHeader(context, "${id}"),
        workload.outcomes().source() instanceof Outcomes.Response,
        ReplyRule.of(workload, values),
        values);
  }

  RequestTemplate(Submit.Http request, boolean synchronous, UnaryOperator<String> values) {
    this(request, synchronous, null, values);
  }

  private RequestTemplate(
      Submit.Http request,
      boolean synchronous,
      @Nullable ReplyRule rule,
      UnaryOperator<String> values) {
    this.rule = rule;
    String text = request.body();
    submit = text == null ? request : request.withDefaultHeader(CONTENT_TYPE, "application/json");
    this.synchronous = synchronous;
    this.values = values;
    path =
        new RequestText(
            submit.path(),
            this::isLate,
            name -> inUrl(values.apply(name)).replace("%2F", "/"),
            Place::inPath);
    submit.headers().forEach((name, value) -> headers.put(name, header(name, value)));
    body = text == null ? null : body(text);
  }

  Submit.Http submit() {
    return submit;
  }

  /** Whether the answer is the whole reply, and not just its status. */
  boolean needsWholeReply() {
    return synchronous || submit.assignedId() instanceof Submit.AssignedId.Json;
  }

  /** What a whole reply has, or null if the scenario does not say. */
  @Nullable ReplyRule rule() {
    return rule;
  }

  String path(TaskValues task) {
    return path.fill(task.over(values));
  }

  /** Hands over each header of a task's request. */
  void headers(TaskValues task, BiConsumer<String, String> sink) {
    headers.forEach((name, value) -> sink.accept(name, value.fill(task.over(values))));
  }

  byte @Nullable [] body(TaskValues task) {
    return body == null ? null : body.fill(task.over(values)).getBytes(UTF_8);
  }

  /** A value as one part of a URL. */
  public static String inUrl(String value) {
    return URLEncoder.encode(value, UTF_8).replace("+", "%20");
  }

  private boolean isLate(String name) {
    return name.equals("id") || name.startsWith(SetupStep.PREFIX) || submit.column(name) != null;
  }

  private RequestText header(String header, String text) {
    Place place = header.equalsIgnoreCase("Cookie") ? Place.COOKIE : Place.HEADER;
    return new RequestText(text, this::isLate, name -> inHeader(header, name), before -> place);
  }

  private RequestText body(String text) {
    String type = requireNonNull(headers.get(CONTENT_TYPE)).fill(late -> "");
    // A value that is known already is written as inside quotes, wherever it stands.
    Place known = Place.inBody(type, "\"");
    return new RequestText(
        text,
        this::isLate,
        name -> known.write(values.apply(name)),
        before -> Place.inBody(type, before));
  }

  private String inHeader(String header, String name) {
    String value = values.apply(name);
    if (value.chars().anyMatch(Character::isISOControl)) {
      throw new SetupException(
          "The header %s cannot hold ${%s}, which has a line break or another control character. Remove it from the variable."
              .formatted(header, name));
    }
    return value;
  }
}
