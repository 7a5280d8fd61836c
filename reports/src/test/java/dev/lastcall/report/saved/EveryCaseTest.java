package dev.lastcall.report.saved;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.History;
import dev.lastcall.scenario.Effect;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Finds by reflection every case that a history can hold, so that none is saved as another. */
class EveryCaseTest {
  private static final Duration SECOND = Duration.ofSeconds(1);

  /** A fault is saved as these words, by which checks know it. */
  private static final Map<Effect, String> EFFECTS =
      Map.of(
          new Effect.Delay(SECOND, 1), "delay 1 s",
          new Effect.Status(503, 0.5), "status 503 on 50% of calls",
          new Effect.Broken(Effect.Broken.Reply.RESET, 1), "reset replies",
          new Effect.Latency(SECOND, Duration.ZERO), "latency 1 s",
          new Effect.Bandwidth(8000), "bandwidth 8 KB/s",
          new Effect.Blackhole(), "blackhole",
          new Effect.Reset(), "reset",
          new Effect.Down(), "down",
          new Effect.Curve("p99.csv", List.of()), "curve from p99.csv");

  private final Set<Class<?>> held = new HashSet<>();

  @Test
  void everyEnumInAHistoryHasAVocabularyAndNoSealedTypeIsThere() {
    collect(History.class);
    assertThat(held.stream().filter(Class::isEnum).map(Type.class::cast))
        .containsExactlyInAnyOrderElementsOf(vocabularies().map(EveryCaseTest::enumOf).toList());
    assertThat(held)
        .filteredOn(type -> type.getName().startsWith("dev."))
        .allMatch(type -> type.isRecord() || type.isEnum());
  }

  @Test
  @SuppressWarnings("unchecked")
  <E extends Enum<E>> void everyConstantHasAWordOfItsOwn() throws IllegalAccessException {
    for (Field field : vocabularies().toList()) {
      Vocabulary<E> words = (Vocabulary<E>) field.get(null);
      assertThat(((Class<E>) enumOf(field)).getEnumConstants())
          .allSatisfy(each -> assertThat(words.constant(words.word(each))).isEqualTo(each));
    }
  }

  @Test
  void everyEffectHasWordsOfItsOwn() {
    assertThat(EFFECTS.keySet().stream().<Class<?>>map(Effect::getClass))
        .containsExactlyInAnyOrder(Effect.class.getPermittedSubclasses());
    EFFECTS.forEach((effect, words) -> assertThat(effect.describe()).isEqualTo(words));
    assertThat(EFFECTS.values()).doesNotHaveDuplicates();
  }

  private void collect(Type type) {
    if (type instanceof ParameterizedType generic) {
      Stream.of(generic.getActualTypeArguments()).forEach(this::collect);
    } else if (type instanceof Class<?> plain && held.add(plain) && plain.isRecord()) {
      Stream.of(plain.getRecordComponents())
          .map(RecordComponent::getGenericType)
          .forEach(this::collect);
    }
  }

  private static Stream<Field> vocabularies() {
    return Stream.of(Vocabulary.class.getDeclaredFields())
        .filter(field -> field.getType() == Vocabulary.class);
  }

  private static Type enumOf(Field vocabulary) {
    return ((ParameterizedType) vocabulary.getGenericType()).getActualTypeArguments()[0];
  }
}
