package dev.lastcall.files.keys;

import static java.util.Objects.requireNonNull;

import dev.lastcall.files.yaml.YamlMap;
import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A map that may hold only the keys that are declared for it. */
abstract class MapForm implements Form {
  record Meaning(String description, Form form) {}

  /** A key has several meanings if it has several shapes, or serves several cases. */
  final Map<String, List<Meaning>> keys = new LinkedHashMap<>();

  final List<String> required = new ArrayList<>();

  /** The keys that each name a case, with all the keys that it requires. */
  final Map<String, List<String>> oneOf = new LinkedHashMap<>();

  /** Whether defaults may supply any key, so that the schema can require none. */
  boolean layered;

  abstract Object read(YamlMap map);

  abstract Map<String, Object> entries(Object value, Destination to);

  /** The entries that a value stands for when it is no map. */
  Map<String, YamlValue> expand(YamlValue value) {
    return value.entries();
  }

  final void declare(String name, String description, Form form) {
    keys.computeIfAbsent(name, it -> new ArrayList<>()).add(new Meaning(description, form));
  }

  /** Lets another form's keys stand in this map. */
  final void include(MapForm other) {
    other.keys.forEach(
        (name, all) -> all.forEach(it -> declare(name, it.description(), it.form())));
    oneOf.putAll(other.oneOf);
  }

  final Form form(String name) {
    return requireNonNull(keys.get(name)).get(0).form();
  }

  final YamlMap open(YamlValue value) {
    Map<String, YamlValue> entries = value.isMap() ? value.entries() : expand(value);
    for (String name : entries.keySet()) {
      boolean ignored = value.key().steps().isEmpty() && name.startsWith("x-");
      if (!ignored && !keys.containsKey(name)) {
        throw requireNonNull(entries.get(name)).keyError("unknown key. " + advice(name));
      }
    }
    return new YamlMap(value, entries);
  }

  @Override
  public Object read(YamlValue value) {
    return read(open(value));
  }

  @Override
  public Object write(Object value, Destination to) {
    return entries(value, to);
  }

  @Override
  public Map<String, Object> schema() {
    Map<String, Object> properties = new LinkedHashMap<>();
    keys.forEach((name, meanings) -> properties.put(name, schema(meanings)));
    Map<String, Object> schema =
        new HashMap<>(
            Map.of("type", "object", "properties", properties, "additionalProperties", false));
    if (!layered && !required.isEmpty()) {
      schema.put("required", required);
    }
    if (!layered && !oneOf.isEmpty()) {
      schema.put("oneOf", oneOf.values().stream().map(it -> Map.of("required", it)).toList());
    }
    return schema;
  }

  private static Map<String, Object> schema(List<Meaning> meanings) {
    Map<String, Object> schema =
        new HashMap<>(Form.anyOf(meanings.stream().map(it -> it.form().schema()).toList()));
    schema.put(
        "description",
        String.join(" ", meanings.stream().map(Meaning::description).distinct().toList()));
    return schema;
  }

  String advice(String name) {
    if (name.contains(":")) {
      return "Put a space after the colon.";
    }
    if (name.matches("\\d.*")) {
      return "A comma ends a value inside { }: use a point for decimals and nothing for thousands.";
    }
    String indent = ScenarioForm.FILE.keys.containsKey(name) ? "Is it indented too far? " : "";
    return indent + Spelling.advice(name, keys.keySet());
  }
}
