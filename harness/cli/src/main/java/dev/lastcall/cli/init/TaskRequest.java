package dev.lastcall.cli.init;

import java.util.Comparator;
import java.util.regex.Pattern;
import java.util.Map;
import java.util.ArrayList;
import java.util.Optional;
import java.util.List;
import java.util.function.Predicate;

/** Writes the request that hands over a task, and decides what ties the task to its outcome. */
record TaskRequest(ApiOperation operation, RequestDraft request, Block submit) {
  private static final Pattern NOT_WORK =
      Pattern.compile("(?i)log-?(in|out)|sign-?(in|out|up)|regist|auth(?!or)|token|session|password|actuator|search");
  private static final Pattern ID_HEADER = Pattern.compile("(?i)(x-)?(idempotency-key|(request|correlation)-id)");
  private static final String OWN_IDS = "reference|idempotencykey|(request|external|correlation|message|event)id";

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

  /** Returns where the id is, in words. */
  String write(String context) {
    Block todos = submit.later();
    Block lines = submit.later();
    String id = placeId(todos);
    for (ApiOperation.Parameter it : operation.parameters()) {
      if (it.in().equals("header") && ID_HEADER.matcher(it.name()).matches()) {
        request.set("header", it.name(), "${id}");
      }
    }
    request.write(lines, context, "from " + operation.api().name()).forEach(todos::todo);
    return id;
  }

  private String placeId(Block todos) {
    String noun = AppConfig.key(operation.resource()).replaceFirst("ies$", "y").replaceFirst("s$", "");
    Predicate<String> isId = name -> AppConfig.key(name).matches("(" + noun + "e?|job|task)?(uu)?id");
    Optional<String> inReply = operation.replyField(isId);
    boolean located = operation.replyHeader("Location"::equalsIgnoreCase).isPresent();
    for (ApiOperation.Parameter it : operation.parameters()) {
      if (it.in().equals("path") && operation.path().endsWith("{" + it.name() + "}") && takesId(it.schema())) {
        request.set("path", it.name(), "${id}");
        return sent(it.schema(), "in the path");
      }
    }
    if (operation.path().contains("{")) {
      todos.todo("Check the sample values in the path. What they name must exist.");
    }
    Optional<ApiSchema> body = operation.body().filter(ApiOperation.Content::isWritable).map(ApiOperation.Content::schema);
    List<Map.Entry<String, ApiSchema>> fields = new ArrayList<>(body.map(ApiSchema::properties).orElse(Map.of()).entrySet());
    fields.sort(Comparator.comparing(it -> !isId.test(it.getKey())));
    for (Map.Entry<String, ApiSchema> field : fields) {
      String name = field.getKey();
      ApiSchema schema = field.getValue();
      // An optional id that the reply also has is the server's to assign.
      boolean clients = isId.test(name) ? body.orElseThrow().requires(name) || (inReply.isEmpty() && !located) : AppConfig.key(name).matches(OWN_IDS);
      if (clients && !schema.isReadOnly() && takesId(schema)) {
        request.setField(name, "${id}", !schema.type().equals("string"));
        return sent(schema, "as " + name);
      }
    }
    for (ApiOperation.Parameter it : operation.parameters()) {
      if (it.in().equals("query") && isId.test(it.name()) && takesId(it.schema())) {
        request.set("query", it.name(), "${id}");
        return sent(it.schema(), "as " + it.name());
      }
    }
    headerForm();
    if (inReply.isPresent() || located) {
      submit.put("id-from", inReply.<Object>map(it -> Map.of("json", it)).orElse("location"), "the service assigns the id");
      return "the id in the reply";
    }
    todos.todo("The API shows no id. Move ${id} to where the service keeps it, or set id-from.");
    request.set("header", "X-Request-Id", "${id}");
    return "${id}";
  }

  /** A header that tells requests apart gets the id too, so that must have the header's form. */
  private void headerForm() {
    if (operation.parameters().stream().anyMatch(it -> ID_HEADER.matcher(it.name()).matches() && it.schema().format().equals("uuid"))) {
      submit.put("ids", "uuid");
    }
  }

  private static boolean takesId(ApiSchema schema) {
    return schema.type().matches("string|integer|number") && !schema.node().has("enum");
  }

  private String sent(ApiSchema schema, String where) {
    if (!schema.type().equals("string")) {
      submit.put("ids", "number");
    } else if (schema.format().equals("uuid") || schema.node().path("minLength").asInt() > 6) {
      submit.put("ids", "uuid");
    } else if (!Samples.matches(schema, "b1c2-3")) {
      submit.todo("Make the id match " + schema.node().path("pattern").asText() + ", with text around ${id} or with ids: uuid or number.");
    } else {
      headerForm();
    }
    return "the ${id} sent " + where;
  }
}
