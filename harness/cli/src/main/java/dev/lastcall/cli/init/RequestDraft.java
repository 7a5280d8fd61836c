package dev.lastcall.cli.init;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.lastcall.engine.http.RequestTemplate;
import dev.lastcall.scenario.Placeholders;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A request for an operation, with a sample for all that it requires. */
final class RequestDraft {
  private static final Pattern PLACEHOLDER_OR_TEXT =
      Pattern.compile("(?s)\\$\\$\\{|\\$\\{[^}]*}|.");
  private static final Pattern PATH_PART = Pattern.compile("\\{([^}]*)}|[^{]+|\\{");

  final SampleValues samples = new SampleValues();

  private final ApiOperation operation;
  private final Optional<ApiOperation.Content> content;
  private final Map<String, String> inPath = new HashMap<>();
  private final Map<String, String> query = new LinkedHashMap<>();
  private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, JsonNode> fields = new LinkedHashMap<>();

  RequestDraft(ApiOperation operation) {
    this.operation = operation;
    content = operation.body();
  }

  /**
   * Sets a value in the "path", the "query", a "header" or a "cookie". It may hold placeholders.
   */
  void set(String in, String name, String value) {
    switch (in) {
      case "path" -> inPath.putIfAbsent(name, value);
      case "query" -> query.putIfAbsent(name, value);
      case "cookie" -> {
        if (isToken(name)) {
          headers.merge(
              "Cookie", name + "=" + ascii(value), (before, more) -> before + "; " + more);
        }
      }
      case "header" -> {
        if (isToken(name) && !name.matches("(?i)content-length|transfer-encoding")) {
          headers.putIfAbsent(name, ascii(value));
        }
      }
      default -> {}
    }
  }

  /** Sets a field of the body. A number's placeholder stands without quotes. */
  void setField(String name, String placeholder, boolean number) {
    fields.put(
        name, number ? new POJONode(new RawValue(placeholder)) : TextNode.valueOf(placeholder));
  }

  /** Writes it under the application's context path, and returns what the user must still do. */
  List<String> write(Block block, String context, String source) {
    for (ApiOperation.Parameter it : operation.parameters()) {
      boolean isSet =
          inPath.containsKey(it.name())
              || query.containsKey(it.name())
              || headers.containsKey(it.name());
      if (!isSet
          && (it.in().equals("path")
              || (it.required() && it.in().matches("query|header|cookie")))) {
        set(it.in(), it.name(), plain(samples.of(it.name(), it.schema(), it.example())));
      }
    }
    block.put("path", path(context), source);
    if (!operation.method().equals("POST")) {
      block.put("method", operation.method());
    }
    Optional<ApiOperation.Content> writable = content.filter(ApiOperation.Content::isWritable);
    writable
        .filter(it -> !it.type().equals(ApiOperation.JSON))
        .ifPresent(it -> headers.put("Content-Type", it.type()));
    Block under = block.under("headers");
    headers.forEach(under::put);
    writable.ifPresent(it -> block.put("body", body(it)));
    List<String> todos =
        new ArrayList<>(samples.todos(block.stream().collect(Collectors.joining())).toList());
    if (content.isPresent() && writable.isEmpty()) {
      todos.add("Add a body-file, and a Content-Type header of " + content.get().type() + ".");
    }
    return todos;
  }

  static boolean isToken(String name) {
    return name.matches("[\\w.-]+");
  }

  private String path(String context) {
    String own =
        PATH_PART
            .matcher(operation.path())
            .results()
            .map(
                part ->
                    part.group(1) == null
                        ? UrlPaths.encode(part.group())
                        : inUrl(inPath.getOrDefault(part.group(1), "1")))
            .collect(Collectors.joining());
    // The file may give the context path in its server, in each path, or not at all.
    String base = operation.api().basePath();
    String path = base + own;
    path =
        (path + "/").startsWith(context + "/")
            ? path
            : (context.endsWith(base) ? context + own : context + path);
    return path.replaceFirst("^/+", "/") + (query.isEmpty() ? "" : "?" + form(query));
  }

  private String body(ApiOperation.Content body) {
    JsonNode value = samples.of("", body.schema(), body.example());
    if (value instanceof ObjectNode object) {
      fields.forEach((name, it) -> object.set(Placeholders.escape(name), it));
    }
    if (body.type().equals(ApiOperation.FORM)) {
      Map<String, String> texts = new LinkedHashMap<>();
      Documents.fields(value).forEach((name, it) -> texts.put(name, plain(it)));
      return form(texts);
    }
    return body.type().equals("text/plain") ? plain(value) : spaced(value);
  }

  /** JSON on one line, as people write it. */
  private static String spaced(JsonNode value) {
    if (value.isObject()) {
      return Documents.fields(value).entrySet().stream()
          .map(it -> TextNode.valueOf(it.getKey()) + ": " + spaced(it.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    return value.isArray()
        ? Documents.items(value)
            .map(RequestDraft::spaced)
            .collect(Collectors.joining(", ", "[", "]"))
        : value.toString();
  }

  private static String plain(JsonNode value) {
    if (value.isArray()) {
      return plain(value.path(0));
    }
    return value.isTextual() ? value.asText() : value.toString();
  }

  private static String form(Map<String, String> values) {
    return values.entrySet().stream()
        .map(it -> RequestTemplate.inUrl(it.getKey()) + "=" + inUrl(it.getValue()))
        .collect(Collectors.joining("&"));
  }

  /** Encodes all but the placeholders, whose values the run encodes. */
  private static String inUrl(String text) {
    return PLACEHOLDER_OR_TEXT
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .map(
            part -> part.startsWith("${") ? part : RequestTemplate.inUrl(part.replace("$${", "${")))
        .collect(Collectors.joining());
  }

  private static String ascii(String value) {
    return value.replaceAll("[^ -~]", "?");
  }
}
