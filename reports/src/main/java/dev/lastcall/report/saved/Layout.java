package dev.lastcall.report.saved;

import dev.lastcall.scenario.Records;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A record's components, as the fields or columns of the history's file. The records are the
 * format, so {@code FormatTwoTest} fails if a component or a constant is renamed or moved. Unlike
 * {@link Records}, it looks everything up once, for millions of rows.
 */
record Layout(Constructor<?> constructor, List<Field> fields) {
  /** These come last in a task's row, so that the columns of format 1 keep their places. */
  private static final List<String> LATER_COLUMNS = List.of("life", "written", "replySize");

  private static final Map<Class<?>, Layout> BY_RECORD = new ConcurrentHashMap<>();

  /** A component, and its place among the constructor's parameters. */
  record Field(String name, RecordComponent component, int parameter, boolean nullable) {
    @Nullable Object in(Object record) {
      return reflect(() -> component.getAccessor().invoke(record));
    }
  }

  static Layout of(Class<?> record) {
    return BY_RECORD.computeIfAbsent(record, Layout::lookUp);
  }

  private static Layout lookUp(Class<?> record) {
    List<Field> fields = new ArrayList<>();
    for (RecordComponent component : record.getRecordComponents()) {
      boolean nullable = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
      fields.add(new Field(component.getName(), component, fields.size(), nullable));
    }
    Class<?>[] types = fields.stream().map(it -> it.component.getType()).toArray(Class<?>[]::new);
    fields.sort(Comparator.comparingInt(field -> LATER_COLUMNS.indexOf(field.name)));
    return new Layout(reflect(() -> record.getDeclaredConstructor(types)), fields);
  }

  /** A record from its values, which are in the order of {@link #fields}. */
  Object build(List<@Nullable Object> values) {
    @Nullable Object[] arguments = new Object[fields.size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[fields.get(i).parameter] = values.get(i);
    }
    return reflect(() -> constructor.newInstance(arguments));
  }

  private static <T> T reflect(Callable<T> call) {
    try {
      return call.call();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
