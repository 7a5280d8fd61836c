package dev.lastcall.files.keys;

import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.DeclaredKey;
import dev.lastcall.scenario.KeyType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A list or a set. One item alone stands for a list of it. */
record ListForm(DeclaredKey key, Form item) implements Form {
  @Override
  public Object read(YamlValue value) {
    if (key.declared().as() == KeyType.WORD) {
      return value.words();
    }
    List<Object> items = value.items().stream().map(item::read).toList();
    if (items.isEmpty() && !key.declared().refusal().isEmpty()) {
      throw value.error(key.declared().refusal());
    }
    return key.component().getType() == Set.class ? Set.copyOf(items) : items;
  }

  @Override
  public Object write(Object value, Destination to) {
    return ((Collection<?>) value).stream().map(it -> item.write(it, to)).toList();
  }

  @Override
  public Map<String, Object> schema() {
    return Form.anyOf(List.of(Map.of("type", "array", "items", item.schema()), item.schema()));
  }
}
