package dev.lastcall.files.keys;

import dev.lastcall.files.yaml.YamlValue;
import java.util.LinkedHashMap;
import java.util.Map;

/** A map whose keys are the user's own names, such as headers or dependencies. */
record NamedItemsForm(Form item) implements Form {
  @Override
  public Object read(YamlValue value) {
    Map<String, Object> items = new LinkedHashMap<>();
    value.entries().forEach((name, it) -> items.put(name, item.read(it)));
    return items;
  }

  @Override
  public Object write(Object value, Destination to) {
    Map<Object, Object> items = new LinkedHashMap<>();
    ((Map<?, ?>) value).forEach((name, it) -> items.put(name, item.write(it, to)));
    return items;
  }

  @Override
  public Map<String, Object> schema() {
    return Map.of("type", "object", "additionalProperties", item.schema());
  }
}
