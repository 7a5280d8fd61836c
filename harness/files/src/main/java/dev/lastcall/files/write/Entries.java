package dev.lastcall.files.write;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A YAML map in the making. Its values are texts, numbers, lists, maps and more entries. */
final class Entries {
  private final Map<String, Object> values = new LinkedHashMap<>();

  static Entries of(String key, Object value) {
    return new Entries().put(key, value);
  }

  /** Adds a value, unless it is null. */
  Entries put(String key, @Nullable Object value) {
    if (value != null) {
      values.put(key, value);
    }
    return this;
  }

  /** Adds a value as the function spells it, unless it is null. */
  <T> Entries put(String key, @Nullable T value, Function<T, Object> spelling) {
    return value == null ? this : put(key, spelling.apply(value));
  }

  /** Adds a value, unless it is the default. */
  Entries unless(Object usual, String key, Object value) {
    return value.equals(usual) ? this : put(key, value);
  }

  /** Adds a value as the function spells it, unless it is the default. */
  <T> Entries unless(T usual, String key, T value, Function<T, Object> spelling) {
    return value.equals(usual) ? this : put(key, spelling.apply(value));
  }

  /** The value alone if this key is the only one, as the file has a short form for that. */
  Object orJust(String key) {
    return values.size() == 1 ? values.getOrDefault(key, this) : this;
  }

  Map<String, Object> values() {
    return values;
  }
}
