package dev.lastcall.files.keys;

import dev.lastcall.files.yaml.YamlMap;
import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.DeclaredKey;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.FileKey;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Spelling;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One of an interface's cases: those that it permits, or those that {@link KindKeys} supply. */
class ChoiceForm extends MapForm {
  /** A case, and the key by which it is known. */
  private record Case(String key, RecordForm form) {
    boolean isNested() {
      return form instanceof NestedForm;
    }

    boolean owns(String name) {
      return isNested() ? key.equals(name) : form.keys.containsKey(name);
    }
  }

  private final Class<?> type;
  private final List<Case> cases = new ArrayList<>();

  ChoiceForm(Class<?> type, String... except) {
    this.type = type;
    for (Class<?> declaration : declarations(type)) {
      FileKey kind = declaration.getAnnotation(FileKey.class);
      if (kind == null
          || !List.of(except).contains(DeclaredKey.name(kind, declaration.getSimpleName()))) {
        add(RecordForm.of(declaration));
      }
    }
  }

  private static List<Class<?>> declarations(Class<?> type) {
    Stream<Class<?>> all =
        type.isSealed()
            ? Stream.of(type.getPermittedSubclasses())
            : ServiceLoader.load(KindKeys.class, KindKeys.class.getClassLoader()).stream()
                .flatMap(provider -> provider.get().kinds().stream());
    return all.filter(type::isAssignableFrom).toList();
  }

  private void add(RecordForm form) {
    if (form instanceof NestedForm nested) {
      if (cases.stream().anyMatch(it -> it.isNested() && it.owns(nested.name))) {
        throw new IllegalStateException("Two kinds declare the key " + nested.name + ".");
      }
      cases.add(new Case(nested.name, form));
      declare(nested.name, nested.kind.value(), form);
      oneOf.put(nested.name, List.of(nested.name));
    } else if (!form.required.isEmpty()) {
      cases.add(new Case(form.required.get(0), form));
      include(form);
      oneOf.put(form.required.get(0), form.required);
    }
  }

  /** The key of the case that the map holds. Another case's key would be ignored, so is refused. */
  final String pick(YamlMap map) {
    String picked = map.oneOf(oneOf.keySet());
    for (String name : map.values().keySet()) {
      List<String> owners = owners(name);
      if (!owners.isEmpty() && !owners.contains(picked)) {
        map.refuse("applies only to " + String.join(" or ", owners) + ".", name);
      }
    }
    return picked;
  }

  /** A map over its defaults. If it names a case, the defaults of the other cases are dropped. */
  final YamlMap over(YamlMap own, YamlMap defaults) {
    boolean chooses = oneOf.keySet().stream().anyMatch(own::has);
    Predicate<String> ofOtherCase =
        name -> !owners(name).isEmpty() && owners(name).stream().noneMatch(own::has);
    return own.over(chooses ? defaults.without(ofOtherCase) : defaults);
  }

  @Override
  Object read(YamlMap map) {
    String key = pick(map);
    YamlValue value = map.get(key);
    List<Case> named = cases.stream().filter(it -> it.key().equals(key)).toList();
    // Two cases may share a key, one for a text and one for a map.
    Stream<Case> fitting = named.stream().filter(it -> it.isNested() == value.isMap());
    Case picked = fitting.findFirst().orElse(named.get(0));
    return picked.isNested() ? picked.form().read(value) : picked.form().read(map);
  }

  /** A case that requires nothing may be named by its word alone. */
  @Override
  Map<String, YamlValue> expand(YamlValue value) {
    if (words().isEmpty()) {
      return super.expand(value);
    }
    String text = value.text();
    try {
      String word = Units.word(text, words());
      return Map.of(word, value.standingFor(((NestedForm) form(word)).mayBeTrue() ? "true" : ""));
    } catch (SetupException e) {
      String all = String.join(", ", oneOf.keySet());
      throw value.error(e.getMessage() + " Or write a map with one of " + all + "." + module(text));
    }
  }

  @Override
  Map<String, Object> entries(Object value, Destination to) {
    for (Case it : cases) {
      if (it.form().type == value.getClass()) {
        return it.isNested()
            ? Map.of(it.key(), it.form().write(value, to))
            : it.form().entries(value, to);
      }
    }
    String name = value.getClass().getSimpleName() + " " + type.getSimpleName();
    throw new SetupException(
        "A scenario file cannot hold a Java " + name.toLowerCase(Locale.ROOT) + ".");
  }

  @Override
  public Object write(Object value, Destination to) {
    return shortened(entries(value, to));
  }

  /** The word alone, for a map that only switches a case on. */
  static Object shortened(Map<String, Object> entries) {
    return entries.size() == 1 && entries.containsValue(true)
        ? entries.keySet().iterator().next()
        : entries;
  }

  @Override
  public Map<String, Object> schema() {
    return orWord(super.schema());
  }

  final Map<String, Object> orWord(Map<String, Object> schema) {
    return words().isEmpty() ? schema : Form.anyOf(List.of(Map.of("enum", words()), schema));
  }

  @Override
  String advice(String name) {
    return super.advice(name) + module(name);
  }

  /** The command has every module, but a JUnit user adds only those that they need. */
  private String module(String kind) {
    boolean perhaps =
        type == Dependency.class
            ? kind.matches("[a-z]+")
            : type == Submit.class && KindModules.has(kind);
    return perhaps && Spelling.nearest(kind, keys.keySet()).isEmpty()
        ? " " + KindModules.advice(kind)
        : "";
  }

  private List<String> words() {
    return cases.stream().filter(it -> it.form().required.isEmpty()).map(Case::key).toList();
  }

  private List<String> owners(String name) {
    return cases.stream().filter(it -> it.owns(name)).map(Case::key).distinct().toList();
  }
}
