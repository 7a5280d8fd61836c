package dev.lastcall.files.yaml;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The entries of a YAML map. Errors point at an entry, or at the owner if one is missing. */
public record YamlMap(YamlValue owner, Map<String, YamlValue> values) {

  public boolean has(String name) {
    return values.containsKey(name);
  }

  /** A value that must be there. */
  public YamlValue get(String name) {
    YamlValue value = values.get(name);
    if (value == null) {
      throw owner.keyError("needs the key \"" + name + "\".");
    }
    return value;
  }

  public List<YamlValue> items(String name) {
    return has(name) ? get(name).items() : List.of();
  }

  /** Which of these keys is there, as exactly one must be. */
  public String oneOf(Collection<String> names) {
    List<String> given = values.keySet().stream().filter(names::contains).toList();
    if (given.isEmpty()) {
      String all = String.join(", ", names);
      throw owner.keyError(
          names.size() == 1 ? "needs the key \"" + all + "\"." : "needs one of " + all + ".");
    }
    if (given.size() > 1) {
      throw get(given.get(1)).keyError("cannot stand beside " + given.get(0) + ". Choose one.");
    }
    return given.get(0);
  }

  /** Refuses the first of these keys that is there. */
  public void refuse(String why, String... names) {
    for (String name : names) {
      if (has(name)) {
        throw get(name).keyError(why);
      }
    }
  }

  /** These entries, and the defaults for those that are not there. */
  public YamlMap over(YamlMap defaults) {
    Map<String, YamlValue> merged = new LinkedHashMap<>(defaults.values);
    merged.putAll(values);
    return new YamlMap(owner, merged);
  }

  public YamlMap without(Predicate<String> name) {
    Map<String, YamlValue> rest = new LinkedHashMap<>(values);
    rest.keySet().removeIf(name);
    return new YamlMap(owner, rest);
  }
}
