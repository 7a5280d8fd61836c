package dev.lastcall.cli.init;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A schema with its references followed, its allOf merged and its first alternative taken. */
record ApiSchema(ApiFile api, ObjectNode node) {
  private static final int MOST_PARTS = 200;

  static ApiSchema of(ApiFile api, JsonNode written) {
    ObjectNode merged = JsonNodeFactory.instance.objectNode();
    ObjectNode properties = merged.putObject("properties");
    ArrayNode required = merged.putArray("required");
    Deque<JsonNode> parts = new ArrayDeque<>(List.of(written));
    String subtype = ApiFile.referenceName(written);
    for (int i = 0; i < MOST_PARTS && !parts.isEmpty(); i++) {
      JsonNode part = api.resolve(parts.pop());
      Documents.fields(part.path("properties")).forEach(properties::putIfAbsent);
      part.path("required").forEach(required::add);
      Documents.fields(part).forEach(merged::putIfAbsent);
      part.path("allOf").forEach(parts::add);
      Optional<JsonNode> alternative =
          Stream.concat(Documents.items(part.path("oneOf")), Documents.items(part.path("anyOf")))
              .filter(it -> !it.path("type").asText().equals("null"))
              .findFirst();
      if (alternative.isPresent()) {
        parts.add(alternative.get());
        subtype = ApiFile.referenceName(alternative.get());
      }
    }
    discriminate(merged, subtype);
    return new ApiSchema(api, merged);
  }

  /** The field that names the subtype must name the one that was taken. */
  private static void discriminate(ObjectNode merged, String subtype) {
    JsonNode discriminator = merged.path("discriminator");
    String field = discriminator.path("propertyName").asText(discriminator.asText());
    if (!field.isEmpty() && !subtype.isEmpty()) {
      String word =
          Documents.fields(discriminator.path("mapping")).entrySet().stream()
              .filter(it -> ("/" + it.getValue().asText()).endsWith("/" + subtype))
              .map(Map.Entry::getKey)
              .findFirst()
              .orElse(subtype);
      ((ObjectNode) merged.get("properties")).putObject(field).put("const", word);
      ((ArrayNode) merged.get("required")).add(field);
    }
  }

  String type() {
    JsonNode type = node.path("type");
    String fallback =
        !node.path("properties").isEmpty() ? "object" : node.has("items") ? "array" : "string";
    return Stream.concat(Stream.of(type), Documents.items(type))
        .map(JsonNode::asText)
        .filter(name -> !name.isEmpty() && !name.equals("null"))
        .findFirst()
        .orElse(fallback);
  }

  String format() {
    return node.path("format").asText();
  }

  Map<String, ApiSchema> properties() {
    Map<String, ApiSchema> all = new LinkedHashMap<>();
    Documents.fields(node.path("properties")).forEach((name, it) -> all.put(name, of(api, it)));
    return all;
  }

  boolean requires(String property) {
    return Documents.items(node.path("required")).anyMatch(it -> it.asText().equals(property));
  }

  boolean isReadOnly() {
    return node.path("readOnly").asBoolean();
  }

  /** The JSON Pointer of the first field with such a name, here or one level down. */
  Optional<String> pointerTo(Predicate<String> name) {
    return field(name)
        .or(
            () ->
                properties().entrySet().stream()
                    .filter(
                        it -> it.getKey().matches("data|result|payload|body|job|task|user|tokens?"))
                    .flatMap(
                        it ->
                            it
                                .getValue()
                                .field(name)
                                .map(rest -> "/" + it.getKey() + rest)
                                .stream())
                    .findFirst());
  }

  private Optional<String> field(Predicate<String> name) {
    return properties().entrySet().stream()
        .filter(it -> name.test(it.getKey()) && !it.getValue().type().matches("object|array"))
        .map(it -> "/" + it.getKey().replace("~", "~0").replace("/", "~1"))
        .findFirst();
  }
}
