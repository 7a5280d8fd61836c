package dev.lastcall.cli.init;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Writes the request that hands over a task, and decides what ties the task to its outcome. */
record TaskRequest(ApiOperation operation, RequestDraft request, Block submit) {
  private static final Pattern NOT_WORK =
      Pattern.compile(
          "(?i)log-?(in|out)|sign-?(in|out|up)|regist|auth(?!or)|token|session|password|actuator|search");
  private static final Pattern ID_HEADER =
      Pattern.compile("(?i)(x-)?(idempotency-key|(request|correlation)-id)");
  private static final Predicate<String> OWN_ID =
      AppConfig.like(
          "(order|client|external)?reference|idempotencykey|(request|external|correlation|message|event)id");
  private static final String SHORTEST_ID = "b1c2-3";

  /** The operations that could hand over work, the likeliest first. */
  static List<ApiOperation> candidates(ApiFile api) {
    return api.operations().stream()
        .filter(it -> it.method().matches("POST|PUT") && !Login.is(it))
        .sorted(Comparator.comparingInt(TaskRequest::unlikeliness))
        .toList();
  }

  /** Work in the background comes first, and then a request that needs nothing to exist. */
  static int unlikeliness(ApiOperation it) {
    return (NOT_WORK.matcher(it.path()).find() || it.node().path("deprecated").asBoolean() ? 16 : 0)
        + (it.success().equals("202") ? 0 : 8)
        + (it.body().map(ApiOperation.Content::isWritable).orElse(true) ? 0 : 4)
        + (it.path().contains("{") ? 2 : 0)
        + (it.method().equals("POST") ? 0 : 1);
  }

  /**
   * What a task is known by.
   *
   * @param words for a sentence
   * @param column the likeliest name for it in a table
   */
  record Written(ApiOperation operation, String words, String column) {}

  Written write(String context) {
    Block todos = submit.later();
    Block lines = submit.later();
    // The same value in each request would make the service drop all but the first as repeats.
    List<ApiSchema> unique = new ArrayList<>();
    for (ApiOperation.Parameter it : operation.parameters()) {
      if (it.in().equals("header") && ID_HEADER.matcher(it.name()).matches()) {
        request.set("header", it.name(), "${id}");
        unique.add(it.schema());
      }
    }
    fields(OWN_ID)
        .forEach(
            (name, schema) -> {
              request.setField(name, "${id}", isNumber(schema));
              unique.add(schema);
            });
    Written written = placeId(todos, unique);
    if (unique.stream().anyMatch(TaskRequest::isNumber)) {
      submit.put("ids", "number");
    } else if (unique.stream()
        .anyMatch(
            it ->
                it.format().equals("uuid")
                    || it.node().path("minLength").asInt() > SHORTEST_ID.length())) {
      submit.put("ids", "uuid");
    } else {
      unique.stream()
          .filter(it -> !SampleValues.matches(it, SHORTEST_ID))
          .forEach(
              it ->
                  todos.todo(
                      "Make the id match "
                          + it.node().path("pattern").asText()
                          + ", with text around ${id} or with ids: uuid or number."));
    }
    request.write(lines, context, "from " + operation.api().name()).forEach(todos::todo);
    return written;
  }

  /** Adds the schema of the place that it gives the id. */
  private Written placeId(Block todos, List<ApiSchema> unique) {
    String noun =
        AppConfig.key(operation.resource()).replaceFirst("ies$", "y").replaceFirst("s$", "");
    Predicate<String> isId =
        AppConfig.like("(" + noun.replaceFirst("e$", "") + "e?|job|task)?(uu)?id");
    Optional<Object> assigned =
        operation
            .replyField(isId)
            .<Object>map(it -> Map.of("json", it))
            .or(() -> operation.replyHeader("Location"::equalsIgnoreCase).map(it -> "location"));
    for (ApiOperation.Parameter it : operation.parameters()) {
      boolean last = it.in().equals("path") && operation.path().endsWith("{" + it.name() + "}");
      if ((last || (it.in().equals("query") && isId.test(it.name()))) && takesId(it.schema())) {
        request.set(it.in(), it.name(), "${id}");
        unique.add(it.schema());
        return new Written(operation, "the ${id} in the path", "id");
      }
    }
    if (operation.path().contains("{")) {
      todos.todo("Check the sample values in the path. What they name must exist.");
    }
    for (Map.Entry<String, ApiSchema> field : fields(isId).entrySet()) {
      String name = field.getKey();
      boolean required = operation.body().orElseThrow().schema().requires(name);
      // An optional id that the reply also has is the server's to assign.
      if (required || assigned.isEmpty()) {
        if (!required) {
          todos.todo(
              "Check that the service keeps the "
                  + name
                  + " that it is sent, or else set id-from.");
        }
        request.setField(name, "${id}", isNumber(field.getValue()));
        unique.add(field.getValue());
        return new Written(operation, "the ${id} sent as " + name, "id");
      }
    }
    if (assigned.isPresent()) {
      submit.put("id-from", assigned.get(), "the service assigns the id");
      return new Written(operation, "the id in the reply", "id");
    }
    String name = fields(OWN_ID).keySet().stream().findFirst().orElse("");
    if (!name.isEmpty()) {
      return new Written(
          operation,
          "the ${id} sent as " + name,
          name.replaceAll("(?<=[a-z])(?=[A-Z])", "_").toLowerCase(Locale.ROOT));
    }
    todos.todo("The API shows no id. Move ${id} to where the service keeps it, or set id-from.");
    request.set("header", "X-Request-Id", "${id}");
    return new Written(operation, "${id}", "id");
  }

  /** The body's fields with such a name that could hold an id. */
  private Map<String, ApiSchema> fields(Predicate<String> name) {
    Map<String, ApiSchema> fields = new LinkedHashMap<>();
    operation
        .body()
        .filter(ApiOperation.Content::isWritable)
        .ifPresent(it -> fields.putAll(it.schema().properties()));
    fields
        .entrySet()
        .removeIf(
            it -> !name.test(it.getKey()) || it.getValue().isReadOnly() || !takesId(it.getValue()));
    return fields;
  }

  private static boolean takesId(ApiSchema schema) {
    return schema.type().matches("string|integer|number") && !schema.node().has("enum");
  }

  private static boolean isNumber(ApiSchema schema) {
    return !schema.type().equals("string");
  }
}
