package dev.lastcall.cli.init;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One method of one path, in the same shape for OpenAPI 3 and Swagger 2.
 *
 * @param item what the path's methods share
 */
record ApiOperation(ApiFile api, String method, String path, JsonNode item, JsonNode node) {
  static final String JSON = "application/json";
  static final String FORM = "application/x-www-form-urlencoded";

  /** A request's or a reply's content. The example is missing if the file gives none. */
  record Content(String type, ApiSchema schema, JsonNode example) {
    boolean isWritable() {
      return type.matches("(?i)[\\w./+-]*json(;[ -#%-~]*)?|text/plain") || type.equals(FORM);
    }
  }

  record Parameter(String name, String in, boolean required, ApiSchema schema, JsonNode example) {}

  String title() {
    return method + " " + path;
  }

  String id() {
    return node.path("operationId").asText();
  }

  /** What it handles: "orders" for /v1/orders/{id}. */
  String resource() {
    return path.replaceAll("/\\{[^/]*|/$", "").replaceFirst("(?s).*/", "");
  }

  List<Parameter> parameters() {
    Map<String, Parameter> all = new LinkedHashMap<>();
    Stream.concat(
            Documents.items(item.path("parameters")), Documents.items(node.path("parameters")))
        .map(api::resolve)
        .map(
            it ->
                new Parameter(
                    it.path("name").asText(),
                    it.path("in").asText(),
                    it.path("required").asBoolean(),
                    ApiSchema.of(api, it.has("schema") ? it.get("schema") : it),
                    example(it)))
        .forEach(it -> all.put(it.in() + it.name(), it));
    return List.copyOf(all.values());
  }

  Optional<Content> body() {
    return content(api.resolve(node.path("requestBody"))).or(this::swaggerBody);
  }

  /** The first status of success, or "". */
  String success() {
    return Documents.fields(node.path("responses")).keySet().stream()
        .filter(status -> status.startsWith("2"))
        .max(Comparator.comparing("202"::equals))
        .orElse("");
  }

  ApiSchema replySchema() {
    JsonNode reply = reply();
    return content(reply)
        .map(Content::schema)
        .orElseGet(() -> ApiSchema.of(api, reply.path("schema")));
  }

  Optional<String> replyField(Predicate<String> name) {
    return replySchema().pointerTo(name);
  }

  Optional<String> replyHeader(Predicate<String> name) {
    return Documents.fields(reply().path("headers")).keySet().stream().filter(name).findFirst();
  }

  /** The schemes of the first way to be let in. None if it is open to anyone. */
  List<JsonNode> security() {
    JsonNode ways = node.has("security") ? node.get("security") : api.root().path("security");
    JsonNode schemes =
        api.root().has("swagger")
            ? api.root().path("securityDefinitions")
            : api.resolve(api.resolve(api.root().path("components")).path("securitySchemes"));
    return Documents.items(ways).anyMatch(JsonNode::isEmpty)
        ? List.of()
        : Documents.fields(ways.path(0)).keySet().stream()
            .map(name -> api.resolve(schemes.path(name)))
            .toList();
  }

  private JsonNode reply() {
    return api.resolve(node.path("responses").path(success().isEmpty() ? "default" : success()));
  }

  private Optional<Content> content(JsonNode holder) {
    return Documents.fields(holder.path("content")).entrySet().stream()
        .map(
            it ->
                new Content(
                    it.getKey().contains("*") ? JSON : it.getKey(),
                    ApiSchema.of(api, it.getValue().path("schema")),
                    example(it.getValue())))
        .max(
            Comparator.comparing((Content it) -> it.type().contains("json"))
                .thenComparing(Content::isWritable));
  }

  private Optional<Content> swaggerBody() {
    JsonNode consumes = node.has("consumes") ? node.get("consumes") : api.root().path("consumes");
    List<String> types = Documents.items(consumes).map(JsonNode::asText).toList();
    ObjectNode form = JsonNodeFactory.instance.objectNode();
    ObjectNode fields = form.putObject("properties");
    ArrayNode required = form.putArray("required");
    for (Parameter parameter : parameters()) {
      if (parameter.in().equals("body")) {
        String type =
            types.isEmpty() || types.contains(JSON) || types.contains("*/*") ? JSON : types.get(0);
        return Optional.of(new Content(type, parameter.schema(), parameter.example()));
      }
      if (parameter.in().equals("formData")) {
        fields.set(parameter.name(), parameter.schema().node());
        if (parameter.required()) {
          required.add(parameter.name());
        }
      }
    }
    String type = types.isEmpty() || types.contains(FORM) ? FORM : types.get(0);
    return Optional.of(new Content(type, new ApiSchema(api, form), MissingNode.getInstance()))
        .filter(it -> !fields.isEmpty());
  }

  private JsonNode example(JsonNode holder) {
    return Stream.concat(
            Stream.of(holder.path("example"), holder.path("x-example")),
            Documents.items(holder.path("examples")).map(it -> api.resolve(it).path("value")))
        .filter(it -> !it.isMissingNode() && !it.isNull())
        .findFirst()
        .orElse(MissingNode.getInstance());
  }
}
