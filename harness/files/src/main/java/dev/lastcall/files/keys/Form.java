package dev.lastcall.files.keys;

import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.DeclaredKey;
import dev.lastcall.scenario.Phase;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** How one kind of value is read from YAML, written to it, and described to editors. */
interface Form {
  Object read(YamlValue value);

  /** A text, or a list or map of such results. */
  Object write(Object value, Destination to);

  Map<String, Object> schema();

  static Form of(DeclaredKey key) {
    Class<?> type = key.itemClass();
    Form one;
    if (type.isRecord()) {
      one = RecordForm.of(type);
    } else if (type.isInterface() && type != Path.class) {
      one = type == Phase.class ? new PhaseForm() : new ChoiceForm(type, key.declared().except());
    } else {
      one = new ScalarForm(key.type(), type);
    }
    if (key.component().getType() == Map.class) {
      return new NamedItemsForm(one);
    }
    return key.component().getType() == type ? one : new ListForm(key, one);
  }

  /** A schema that allows what any of these does. */
  static Map<String, Object> anyOf(List<Map<String, Object>> schemas) {
    List<Map<String, Object>> distinct = schemas.stream().distinct().toList();
    return distinct.size() == 1 ? distinct.get(0) : Map.of("anyOf", distinct);
  }
}
