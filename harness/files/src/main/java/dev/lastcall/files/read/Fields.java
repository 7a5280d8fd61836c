package dev.lastcall.files.read;

import dev.lastcall.scenario.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A YAML map whose keys are all valid ones. */
record Fields(Value owner, Map<String, Value> values) {

  static Fields of(Value map, List<String> valid) {
    Map<String, Value> values = map.entries();
    if (map.key().steps().isEmpty()) {
      values.keySet().removeIf(name -> name.startsWith("x-"));
    }
    values.forEach(
        (name, value) -> {
          if (!valid.contains(name)) {
            throw value.keyError("unknown key. " + advice(name, valid));
          }
        });
    return new Fields(map, values);
  }

  boolean has(String name) {
    return values.containsKey(name);
  }

  /** A value that must be there. */
  Value get(String name) {
    Value value = values.get(name);
    if (value == null) {
      throw owner.keyError("needs the key \"" + name + "\".");
    }
    return value;
  }

  <T> T or(String name, Function<Value, T> reader, T otherwise) {
    return has(name) ? reader.apply(get(name)) : otherwise;
  }

  <T> @Nullable T optional(String name, Function<Value, T> reader) {
    return has(name) ? reader.apply(get(name)) : null;
  }

  /** Which of these keys is there, as exactly one must be. */
  String oneOf(List<String> names) {
    List<String> given = values.keySet().stream().filter(names::contains).toList();
    if (given.isEmpty()) {
      throw owner.keyError("needs one of " + String.join(", ", names) + ".");
    }
    if (given.size() > 1) {
      throw get(given.get(1)).keyError("cannot stand beside " + given.get(0) + ". Choose one.");
    }
    return given.get(0);
  }

  /** Refuses a key that would be ignored, because none of the keys that it qualifies is there. */
  void onlyWith(String name, String... owners) {
    if (has(name) && Stream.of(owners).noneMatch(this::has)) {
      throw get(name).keyError("applies only to " + String.join(" or ", owners) + ".");
    }
  }

  /** These fields, and the defaults for those that are not there. */
  Fields over(Fields defaults) {
    Map<String, Value> merged = new LinkedHashMap<>(defaults.values);
    merged.putAll(values);
    return new Fields(owner, merged);
  }

  Fields without(List<String> names) {
    Map<String, Value> rest = new LinkedHashMap<>(values);
    names.forEach(rest::remove);
    return new Fields(owner, rest);
  }

  private static String advice(String name, List<String> valid) {

    if (name.contains(":")) {
      return "Put a space after the colon.";
    }
    if (name.matches("\\d.*")) {
      return "A comma ends a value inside { }: use a point for decimals and nothing for thousands.";
    }
    String indent = Keys.SCENARIO.names().contains(name) ? "Is it indented too far? " : "";
    return indent + Spelling.advice(name, valid);
  }
}
