package dev.lastcall.files.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.files.yaml.SourceFile;
import dev.lastcall.files.yaml.Yaml;
import dev.lastcall.files.yaml.YamlText;
import dev.lastcall.scenario.Aim;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.FileKey;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Step;
import dev.lastcall.scenario.Stop;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Finds every case, constant and component of a scenario by reflection, and sends each through a
 * file.
 */
class EveryCaseTest {
  private static final Set<String> ONLY_IN_JAVA = Set.of("Callback", "Running");

  @TempDir Path folder;
  private final Set<Object> seen = new HashSet<>();

  @Test
  void everyCaseAndComponentReadsBackEqual() {
    Path file = folder.resolve("s.yaml");
    for (Object sample : samples(Scenario.class, List.of())) {
      Scenario scenario = ((Scenario) sample).with(Scenario::file, null);
      Destination to = new Destination(file, "s", scenario.seed());
      String yaml = YamlText.of(ScenarioForm.FILE.document(scenario, to));
      to.save(yaml);

      assertThat(ScenarioForm.FILE.scenario(Yaml.document(SourceFile.read(file)), "s"))
          .as(yaml)
          .isEqualTo(scenario);
    }
    assertThat(seen)
        .contains(
            Effect.Down.class,
            Phase.Replay.class,
            Outcomes.JsonLog.class,
            Stop.PreStop.Failing.class,
            Stop.Restart.class,
            State.class);
  }

  @Test
  void aCaseWithNoKeysIsRefusedAndNotTakenForAnother() {
    record Undeclared() implements Outcomes.Source {}
    Destination to = new Destination(folder.resolve("s.yaml"), "s", 0);

    assertThatThrownBy(() -> new ChoiceForm(Outcomes.Source.class).write(new Undeclared(), to))
        .hasMessage("A scenario file cannot hold a Java undeclared source.");
  }

  /** Values that between them have every case. The first stands in while another part varies. */
  private List<?> samples(Type type, List<String> except) {
    if (type instanceof ParameterizedType many) {
      Type[] arguments = many.getActualTypeArguments();
      return samples(arguments[arguments.length - 1], except).stream()
          .map(
              it ->
                  many.getRawType() == Map.class
                      ? Map.of("A", it)
                      : many.getRawType() == Set.class ? Set.of(it) : List.of(it))
          .toList();
    }
    Class<?> plain = (Class<?>) type;
    seen.add(plain);
    if (plain.isEnum()) {
      return List.of(plain.getEnumConstants());
    }
    if (plain == Aim.class) {
      // Only a call, a reply or an ack names a dependency, and no file states a calm run.
      return List.of(
          new Aim(Step.SUBMIT, false),
          new Aim(Step.call("A").nth(7), false),
          new Aim(Step.reply("A"), false, Duration.ofMillis(90)),
          new Aim(Step.ack("A"), false));
    }
    if (plain.isRecord()) {
      return records(plain);
    }
    return switch (plain.getSimpleName()) {
      case "String" -> List.of("A");
      case "Path" -> List.of(folder.resolve("a"));
      case "Duration" -> List.of(Duration.ofMillis(1500), Duration.ZERO);
      case "boolean", "Boolean" -> List.of(true, false);
      case "int", "Integer" -> List.of(7);
      case "long", "Long" -> List.of(7001L);
      case "double", "Double" -> List.of(0.25, 0.0, 1.0);
      default ->
          cases(plain)
              .filter(it -> !except.contains(it.getSimpleName().toLowerCase(Locale.ROOT)))
              .flatMap(it -> samples(it, List.of()).stream())
              .toList();
    };
  }

  private static Stream<Class<?>> cases(Class<?> type) {
    if (type.isSealed()) {
      // Reading it runs Compose on real files, so ComposeInputTest sends it through a file.
      return Stream.of(type.getPermittedSubclasses()).filter(it -> it != Artifact.Compose.class);
    }
    assertThat(type).as("a type with no sample").isInterface();
    Stream<Class<?>> supplied =
        ServiceLoader.load(KindKeys.class).stream().flatMap(it -> it.get().kinds().stream());
    return Stream.concat(supplied, Stream.of(type.getNestHost().getNestMembers()))
        .filter(it -> it.isRecord() && type.isAssignableFrom(it))
        .filter(it -> !ONLY_IN_JAVA.contains(it.getSimpleName()))
        .distinct();
  }

  private List<Object> records(Class<?> type) {
    Map<String, List<Object>> parts = new LinkedHashMap<>();
    for (RecordComponent part : type.getRecordComponents()) {
      FileKey key = part.getAnnotation(FileKey.class);
      List<Object> values =
          new ArrayList<>(
              samples(part.getGenericType(), key == null ? List.of() : List.of(key.except())));
      if (part.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
        values.add(part.getType() == Aim.class ? 0 : values.size(), null);
      }
      if (part.getName().equals("states")) {
        // The only states that go with every source.
        values.add(0, Outcomes.DEFAULT_STATES);
      }
      parts.put(part.getName(), values);
    }
    Set<Object> records = new LinkedHashSet<>();
    records.add(Records.build(type, it -> parts.get(it.getName()).get(0)));
    parts.forEach(
        (name, values) ->
            values.forEach(
                value ->
                    records.add(
                        Records.build(
                            type,
                            it ->
                                it.getName().equals(name)
                                    ? value
                                    : parts.get(it.getName()).get(0)))));
    return List.copyOf(records);
  }
}
