package dev.lastcall.files.keys;

import static java.util.Objects.requireNonNull;

import dev.lastcall.files.yaml.YamlMap;
import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.DeclaredKey;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.FileKey;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Rollout;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Target;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A record as the map of its declared keys, less those that have their defaults. */
class RecordForm extends MapForm {
  final Class<?> type;

  private final List<DeclaredKey> declared;
  private final Map<String, Form> forms = new HashMap<>();
  private @Nullable String shorthand;

  RecordForm(Class<?> type) {
    this.type = type;
    declared = DeclaredKey.of(type);
    for (DeclaredKey key : declared) {
      Form form = Form.of(key);
      forms.put(key.name(), form);
      shorthand = key.declared().shorthand() ? key.name() : shorthand;
      if (key.declared().inline()) {
        include((MapForm) form);
        continue;
      }
      String usual =
          key.spelledDefault().isEmpty() ? "" : " Default: " + key.spelledDefault() + ".";
      declare(key.name(), key.declared().value() + usual, form);
      if (key.isRequired()) {
        required.add(key.name());
      }
    }
  }

  static RecordForm of(Class<?> type) {
    // These have keys beyond their components.
    Map<Class<?>, Supplier<RecordForm>> special =
        Map.of(
            Submit.Http.class,
            RequestForm::new,
            Outcomes.class,
            OutcomesForm::new,
            Fault.class,
            FaultForm::new,
            Stop.class,
            StopForm::new,
            Rollout.class,
            RolloutForm::new,
            Rollout.Version.class,
            VersionForm::new,
            Target.Ready.class,
            ReadyForm::new);
    return type.isAnnotationPresent(FileKey.class)
        ? new NestedForm(type)
        : special.getOrDefault(type, () -> new RecordForm(type)).get();
  }

  /** The cases of the component with this key. */
  final ChoiceForm cases(String name) {
    return (ChoiceForm) requireNonNull(forms.get(name));
  }

  @Override
  Object read(YamlMap map) {
    return read(map, Map.of());
  }

  /** The record, in which the given keys have these values and are not read. */
  final Object read(YamlMap map, Map<String, Object> given) {
    return Records.build(type, component -> read(new DeclaredKey(component), map, given));
  }

  private @Nullable Object read(DeclaredKey key, YamlMap map, Map<String, Object> given) {
    if (!key.isDeclared()) {
      return key.fallback();
    }
    if (given.containsKey(key.name())) {
      return given.get(key.name());
    }
    if (key.declared().inline()) {
      ChoiceForm cases = cases(key.name());
      return key.isRequired() || cases.keys.keySet().stream().anyMatch(map::has)
          ? cases.read(map)
          : null;
    }
    if (map.has(key.name()) || key.isRequired()) {
      return form(key.name()).read(map.get(key.name()));
    }
    return key.fallback() instanceof Path usual
        ? map.owner().file().folder().resolve(usual).normalize()
        : key.fallback();
  }

  @Override
  Map<String, YamlValue> expand(YamlValue value) {
    return shorthand == null ? super.expand(value) : Map.of(shorthand, value);
  }

  @Override
  Map<String, Object> entries(Object record, Destination to) {
    Map<String, Object> entries = new LinkedHashMap<>();
    for (DeclaredKey key : declared) {
      Object value = key.in(record);
      if (value == null || (!key.isRequired() && value.equals(key.fallback()))) {
        continue;
      }
      if (key.declared().inline()) {
        entries.putAll(cases(key.name()).entries(value, to));
      } else if (!(value instanceof Path path && to.relative(path).equals(key.spelledDefault()))) {
        entries.put(key.name(), form(key.name()).write(value, to));
      }
    }
    return entries;
  }

  @Override
  public Object write(Object value, Destination to) {
    Map<String, Object> entries = entries(value, to);
    return entries.size() == 1 ? entries.getOrDefault(shorthand, entries) : entries;
  }

  @Override
  public Map<String, Object> schema() {
    return shorthand == null
        ? super.schema()
        : Form.anyOf(List.of(form(shorthand).schema(), super.schema()));
  }
}
