package dev.lastcall.report.saved;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.lastcall.history.History;
import dev.lastcall.history.Life;
import dev.lastcall.history.Plan;
import dev.lastcall.scenario.Words;
import java.io.IOException;
import java.time.Duration;
import java.util.BitSet;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Streams a history as format 2. A record is an object, or in a list a row without the names. */
public final class HistoryWriter {
  static final int FORMAT = 2;

  /** These are few and large, so they keep their fields' names even in a list. */
  private static final Set<Class<?>> NEVER_ROWS =
      Set.of(Life.class, Plan.Load.class, Plan.Replayed.class);

  private final JsonGenerator json;

  public HistoryWriter(JsonGenerator json) {
    this.json = json;
  }

  public void write(History history) throws IOException {
    json.writeStartObject();
    json.writeNumberField("format", FORMAT);
    fields(history, false);
    json.writeEndObject();
  }

  private void fields(Object record, boolean asRow) throws IOException {
    for (Layout.Field field : Layout.of(record.getClass()).fields()) {
      if (!asRow) {
        json.writeFieldName(field.name());
      }
      Object value = field.in(record);
      value(field.nullable() ? value : requireNonNull(value, field.name()), asRow);
    }
  }

  private void value(@Nullable Object value, boolean inList) throws IOException {
    if (value instanceof Record && inList && !NEVER_ROWS.contains(value.getClass())) {
      json.writeStartArray();
      fields(value, true);
      json.writeEndArray();
    } else if (value instanceof Record) {
      json.writeStartObject();
      fields(value, false);
      json.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        value(item, true);
      }
      json.writeEndArray();
    } else if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : new TreeMap<>(map).entrySet()) {
        json.writeFieldName(String.valueOf(plain(entry.getKey())));
        value(entry.getValue(), true);
      }
      json.writeEndObject();
    } else if (value instanceof BitSet indexes) {
      json.writeArray(indexes.stream().toArray(), 0, indexes.cardinality());
    } else {
      json.writeObject(plain(value));
    }
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Duration duration) {
      return micros(duration);
    }
    if (value instanceof Enum<?> constant) {
      return Words.of(constant);
    }
    return value instanceof Long time && time == NEVER ? null : value;
  }
}
