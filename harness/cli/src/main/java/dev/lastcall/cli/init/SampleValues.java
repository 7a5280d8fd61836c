package dev.lastcall.cli.init;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.lastcall.scenario.Credentials;
import dev.lastcall.scenario.Placeholders;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * Makes values that a schema accepts, from its examples where it has them. Their texts are spelled
 * for a scenario: they hold no secret, no real address and no placeholder but Lastcall's own.
 */
final class SampleValues {
  private static final int MOST_VALUES = 300;
  private static final int LONGEST = 1000;
  private static final Map<String, String> BY_FORMAT =
      Map.of(
          "uuid", "00000000-0000-4000-8000-000000000001",
          "date", "2099-01-01",
          "date-time", "2099-01-01T12:00:00Z",
          "time", "12:00:00",
          "duration", "PT1S",
          "uri", "https://example.invalid/",
          "url", "https://example.invalid/",
          "hostname", "example.invalid",
          "ipv4", "192.0.2.1",
          "byte", "dGVzdA==");

  private final Set<String> todos = new LinkedHashSet<>();
  private final Set<String> variables = new LinkedHashSet<>();
  private int values;

  /** What the user must still do about the values, of which this request kept some. */
  Stream<String> todos(String request) {
    return Stream.concat(
        variables.stream()
            .filter(name -> request.contains("${env:" + name + "}"))
            .map(name -> "Export " + name + ", with a value for tests."),
        todos.stream());
  }

  /** A value for a field, a parameter or a whole body, which has no name. */
  JsonNode of(String name, ApiSchema schema, JsonNode example) {
    if (++values > MOST_VALUES) {
      todos.add("Complete the body, whose schema is too large or has no end.");
      return NullNode.instance;
    }
    JsonNode node = schema.node();
    Optional<JsonNode> given =
        Stream.of(
                node.path("const"),
                example,
                node.path("example"),
                node.path("examples").path(0),
                node.path("default"),
                node.path("enum").path(0))
            .filter(it -> !it.isMissingNode() && !it.isNull())
            .findFirst();
    if (given.isPresent()) {
      return copied(name, schema, given.get());
    }
    return switch (schema.type()) {
      case "object" -> object(schema);
      case "array" -> array(name, schema);
      case "integer", "number" -> number(schema);
      case "boolean" -> BooleanNode.FALSE;
      default -> TextNode.valueOf(text(name, schema));
    };
  }

  private JsonNode object(ApiSchema schema) {
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    // A file that is made from code may mark nothing as required, and never marks a primitive.
    boolean saysNothing = schema.node().path("required").isEmpty();
    schema
        .properties()
        .forEach(
            (name, field) -> {
              boolean likely =
                  field.type().matches("integer|number|boolean") && !name.matches("id|.*(Id|_id)");
              likely |= saysNothing && !name.equals("id") && !field.type().matches("object|array");
              if (!field.isReadOnly()
                  && (schema.requires(name) || likely)
                  && values <= MOST_VALUES) {
                object.set(Placeholders.escape(name), of(name, field, MissingNode.getInstance()));
              }
            });
    return object;
  }

  private JsonNode array(String name, ApiSchema schema) {
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    int size = Math.min(schema.node().path("maxItems").asInt(1), 1);
    while (array.size() < Math.max(size, schema.node().path("minItems").asInt())
        && values <= MOST_VALUES) {
      array.add(of(name, items(schema), MissingNode.getInstance()));
    }
    return array;
  }

  private static JsonNode number(ApiSchema schema) {
    JsonNode node = schema.node();
    BigDecimal step =
        bound(node.path("multipleOf")).filter(it -> it.signum() > 0).orElse(BigDecimal.ONE);
    // Up to OpenAPI 3.0 an exclusive bound is a switch, and after that a number.
    Optional<BigDecimal> low =
        bound(node.path("exclusiveMinimum")).or(() -> bound(node.path("minimum")));
    Optional<BigDecimal> high =
        bound(node.path("exclusiveMaximum")).or(() -> bound(node.path("maximum")));
    BigDecimal least =
        low.map(it -> isExclusive(node.path("exclusiveMinimum")) ? it.add(step) : it).orElse(step);
    BigDecimal value = least.max(step).divide(step, 0, RoundingMode.CEILING).multiply(step);
    if (high.isPresent()) {
      BigDecimal most =
          isExclusive(node.path("exclusiveMaximum")) ? high.get().subtract(step) : high.get();
      value = value.min(most);
      if (low.isPresent() && value.compareTo(least) < 0) {
        value = low.get().add(high.get()).divide(BigDecimal.valueOf(2));
      }
    }
    return DecimalNode.valueOf(new BigDecimal(value.stripTrailingZeros().toPlainString()));
  }

  private static Optional<BigDecimal> bound(JsonNode node) {
    return Optional.of(node)
        .filter(
            it -> !it.isBoolean() && it.asText().matches("-?\\d{1,30}(\\.\\d{1,30})?([eE]-?\\d)?"))
        .map(it -> new BigDecimal(it.asText()));
  }

  private static boolean isExclusive(JsonNode bound) {
    return bound.isNumber() || bound.asBoolean();
  }

  private String text(String name, ApiSchema schema) {
    if (isSecret(name, schema, "test")) {
      return variable(name);
    }
    // These are mostly unique, so each task needs its own.
    if (schema.format().equals("email") || name.matches("(?i).*e-?mail")) {
      return "${id}@example.invalid";
    }
    int least = Math.min(schema.node().path("minLength").asInt(), LONGEST);
    int most = schema.node().path("maxLength").asInt(LONGEST);
    String plain =
        ("test" + "x".repeat(Math.max(0, least - 4)))
            .substring(0, Math.max(0, Math.min(most, Math.max(least, 4))));
    String text = BY_FORMAT.getOrDefault(schema.format(), plain);
    if (!matches(schema, text)) {
      todos.add(
          "Give " + name + " a value that matches " + schema.node().path("pattern").asText() + ".");
    }
    return text;
  }

  static boolean matches(ApiSchema schema, String text) {
    try {
      return Pattern.compile(schema.node().path("pattern").asText()).matcher(text).find();
    } catch (PatternSyntaxException notJavas) {
      return false;
    }
  }

  private JsonNode copied(String name, ApiSchema schema, JsonNode example) {
    if (example.isObject()) {
      ObjectNode object = JsonNodeFactory.instance.objectNode();
      Documents.fields(example)
          .forEach(
              (key, value) -> {
                ApiSchema field =
                    ApiSchema.of(schema.api(), schema.node().path("properties").path(key));
                if (!field.isReadOnly() && !value.isPojo()) {
                  // All that stands under "credentials" is secret, whatever it is called.
                  String known = isSecret(name, schema, "test") ? key + "_" + name : key;
                  object.set(Placeholders.escape(key), copied(known, field, value));
                }
              });
      return object;
    }
    if (example.isArray()) {
      return JsonNodeFactory.instance
          .arrayNode()
          .addAll(Documents.items(example).map(it -> copied(name, items(schema), it)).toList());
    }
    String text = example.asText();
    if (example.isTextual() && schema.type().matches("object|array")) {
      // Annotations give a whole example as a string of JSON.
      return Documents.json(text)
          .map(it -> copied(name, schema, it))
          .orElseGet(() -> schema.type().equals("object") ? object(schema) : array(name, schema));
    }
    if (isSecret(name, schema, text)) {
      return TextNode.valueOf(variable(name));
    }
    if (text.matches("(?is)https?://.*")) {
      todos.add("Check " + name + ". It is not the example's URL, which the flood might reach.");
      return TextNode.valueOf("https://example.invalid/");
    }
    boolean isText =
        example.isTextual()
            || (schema.node().path("type").asText().equals("string") && !example.isNull());
    return isText ? TextNode.valueOf(Placeholders.escape(text)) : example;
  }

  private static ApiSchema items(ApiSchema array) {
    return ApiSchema.of(array.api(), array.node().path("items"));
  }

  private static boolean isSecret(String name, ApiSchema schema, String value) {
    return schema.format().equals("password") || !Credentials.inSetting(name, value).isEmpty();
  }

  /** A placeholder for a variable of the user's that is named after a field. */
  String variable(String field) {
    String name =
        "API_"
            + field.replaceAll("(?<=[a-z])(?=[A-Z])|[^A-Za-z0-9]+", "_").toUpperCase(Locale.ROOT);
    variables.add(name);
    return "${env:" + name + "}";
  }
}
