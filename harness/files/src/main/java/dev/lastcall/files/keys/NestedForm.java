package dev.lastcall.files.keys;

import dev.lastcall.files.yaml.YamlMap;
import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.DeclaredKey;
import dev.lastcall.scenario.FileKey;
import dev.lastcall.scenario.Units;
import java.util.List;
import java.util.Map;

/** A case whose keys stand in a map under its name. One that has no keys is switched on by true. */
final class NestedForm extends RecordForm {
  final FileKey kind;
  final String name;

  NestedForm(Class<?> declaration) {
    super(declaration);
    kind = declaration.getAnnotation(FileKey.class);
    name = DeclaredKey.name(kind, declaration.getSimpleName());
  }

  @Override
  public Object read(YamlValue value) {
    boolean flag = keys.isEmpty() || (mayBeTrue() && !value.isMap());
    if (flag ? value.as(Units::flag) : value.isEmpty() && required.isEmpty()) {
      return read(new YamlMap(value, Map.of()));
    }
    if (keys.isEmpty() || (!value.isMap() && !kind.refusal().isEmpty())) {
      throw value.error(kind.refusal().isEmpty() ? "can only be true." : kind.refusal());
    }
    return super.read(value);
  }

  @Override
  public Object write(Object value, Destination to) {
    return mayBeTrue() && entries(value, to).isEmpty() ? true : super.write(value, to);
  }

  /** Whether {@code true} stands for the case with all its defaults. */
  boolean mayBeTrue() {
    return keys.isEmpty() || kind.or().equals("true");
  }

  @Override
  public Map<String, Object> schema() {
    if (keys.isEmpty()) {
      return Map.of("const", true);
    }
    if (mayBeTrue()) {
      return Form.anyOf(List.of(Map.of("const", true), super.schema()));
    }
    return required.isEmpty()
        ? Form.anyOf(List.of(super.schema(), Map.of("type", "null")))
        : super.schema();
  }
}
