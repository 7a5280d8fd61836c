package dev.lastcall.scenario;

import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What follows from a record component and its {@link FileKey}. */
public record DeclaredKey(RecordComponent component) {
  private static final Pattern BETWEEN_WORDS = Pattern.compile("\\B(?=[A-Z])");

  /** Is told of one value, or one item of a list, and where in a file it stands. */
  public interface Visitor {
    void visit(Key key, KeyType type, Object value);
  }

  /** A record's keys, in order. */
  public static List<DeclaredKey> of(Class<?> record) {
    return Records.components(record).stream()
        .map(DeclaredKey::new)
        .filter(DeclaredKey::isDeclared)
        .toList();
  }

  /** The key that the annotation declares on what has this name in Java. */
  public static String name(FileKey declared, String javaName) {
    return declared.name().isEmpty()
        ? BETWEEN_WORDS.matcher(javaName).replaceAll("-").toLowerCase(Locale.ROOT)
        : declared.name();
  }

  /** Visits every declared value of a record that stands at this place, however deep. */
  public static void visit(Key place, Record record, Visitor visitor) {
    FileKey nested = record.getClass().getAnnotation(FileKey.class);
    Key at = nested == null ? place : place.then(name(nested, record.getClass().getSimpleName()));
    for (DeclaredKey key : of(record.getClass())) {
      key.visitValue(key.declared().inline() ? at : at.then(key.name()), key.in(record), visitor);
    }
  }

  private void visitValue(Key at, @Nullable Object value, Visitor visitor) {
    if (value instanceof Record record) {
      visit(at, record, visitor);
    } else if (value instanceof Map<?, ?> map) {
      map.forEach((name, it) -> visitValue(at.then(name.toString()), it, visitor));
    } else if (value instanceof List<?> list) {
      IntStream.range(0, list.size()).forEach(i -> visitValue(at.item(i), list.get(i), visitor));
    } else if (value instanceof Set<?> set) {
      set.forEach(it -> visitValue(at, it, visitor));
    } else if (value != null) {
      visitor.visit(at, type(), value);
    }
  }

  public boolean isDeclared() {
    return component.isAnnotationPresent(FileKey.class);
  }

  public FileKey declared() {
    return component.getAnnotation(FileKey.class);
  }

  public String name() {
    return name(declared(), component.getName());
  }

  public @Nullable Object in(Object record) {
    return Records.get(record, component.getName());
  }

  /** The Java type of the value, or of each item or entry. */
  public Class<?> itemClass() {
    Type type = component.getGenericType();
    if (type instanceof ParameterizedType many) {
      type = many.getActualTypeArguments()[many.getActualTypeArguments().length - 1];
    }
    return (Class<?>) type;
  }

  public KeyType type() {
    if (declared().as() != KeyType.INFERRED) {
      return declared().as();
    }
    boolean texts = component.getType() == Map.class && itemClass() == String.class;
    return texts ? KeyType.LITERAL : KeyType.of(itemClass());
  }

  public boolean isRequired() {
    return declared().or().equals(FileKey.NO_DEFAULT)
        && !isNullable()
        && component.getType() != Map.class;
  }

  /** The default as a file would spell it, or "" if there is nothing to spell. */
  public String spelledDefault() {
    return isDeclared() ? declared().or().replace(FileKey.NO_DEFAULT, "") : "";
  }

  /** The value where a scenario gives none. */
  public @Nullable Object fallback() {
    Class<?> type = component.getType();
    String text = spelledDefault();
    if (Collection.class.isAssignableFrom(type) && !isNullable()) {
      List<Object> items =
          Stream.of(text.split(", ", -1))
              .filter(it -> !it.isEmpty())
              .map(it -> type().read(it, itemClass()))
              .toList();
      return type == Set.class ? Set.copyOf(items) : items;
    }
    if (!text.isEmpty() || isNullable()) {
      return text.isEmpty() ? null : type().read(text, type);
    }
    if (type.isRecord() || type.isEnum()) {
      return type.isRecord() ? Records.blank(type) : type.getEnumConstants()[0];
    }
    // A new array holds the type's zero: 0, false or null.
    return type == Map.class ? Map.of() : Array.get(Array.newInstance(type, 1), 0);
  }

  private boolean isNullable() {
    return component.getAnnotatedType().isAnnotationPresent(Nullable.class);
  }
}
