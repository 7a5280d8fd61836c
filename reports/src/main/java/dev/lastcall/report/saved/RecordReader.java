package dev.lastcall.report.saved;

import static dev.lastcall.history.Micros.NEVER;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.scenario.DeclaredKey;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Streams what {@link HistoryWriter} wrote back into records, and refuses a value that does not fit
 * its component's type. {@code where} is the field or the table that a refusal names.
 *
 * @param gained each column that an older format lacks, and its value from the cells before it
 * @param texts one copy of each text, since many rows repeat theirs
 */
record RecordReader(
    JsonParser json,
    Map<String, Function<List<@Nullable Object>, @Nullable Object>> gained,
    Map<String, String> texts) {
  private static final int MOST_ROWS = 50_000_000;
  private static final List<String> FORMAT_2_PROMISES =
      List.of(
          "capacity rejections drain interrupt intake recovery context pool errors duplicates failed resets"
              .split(" "));
  private static final Map<Class<?>, List<String>> WORDS = new ConcurrentHashMap<>();

  /** About three years, which keeps sums and differences of times far from overflow. */
  private static final long LONGEST = 100_000_000_000_000L;

  static SetupException damaged(String how) {
    return new SetupException("it is damaged (" + how + ").");
  }

  static SetupException wrong(String where, Object found, String wanted) {
    return damaged("\"%s\" has %.60s in place of %s".formatted(where, found, wanted));
  }

  /** Reads a record from the rest of the object that the parser is in. */
  <R> R fields(Class<R> type) throws IOException {
    Map<String, Layout.Field> unread = new LinkedHashMap<>();
    Layout.of(type).fields().forEach(field -> unread.put(field.name(), field));
    Map<String, @Nullable Object> values = new HashMap<>();
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      Layout.Field field = unread.remove(name);
      if (field == null) {
        throw damaged("\"%.60s\" is unknown or given twice".formatted(name));
      }
      values.put(name, next(field, name));
    }
    for (Layout.Field field : unread.values()) {
      if (type != Expect.class || FORMAT_2_PROMISES.contains(field.name())) {
        throw damaged("\"" + field.name() + "\" is missing");
      }
      // A run that was saved before a key was added did not make that promise.
      values.put(field.name(), new DeclaredKey(field.component()).fallback());
    }
    return Records.build(type, component -> values.get(component.getName()));
  }

  /** Reads a value from a tree in place of the stream. */
  <T> T convert(JsonNode tree, Class<T> type, String where) throws IOException {
    JsonParser tokens = tree.traverse();
    tokens.nextToken();
    return type.cast(new RecordReader(tokens, Map.of(), texts).value(type, where));
  }

  private Object row(Layout layout, String where) throws IOException {
    List<@Nullable Object> cells = new ArrayList<>(layout.fields().size());
    for (Layout.Field field : layout.fields()) {
      var standIn = gained.get(field.name());
      cells.add(standIn == null ? next(field, where) : standIn.apply(cells));
    }
    require(json.nextToken() == JsonToken.END_ARRAY, where, "the end of a row");
    return layout.build(cells);
  }

  private @Nullable Object next(Layout.Field field, String where) throws IOException {
    if (json.nextToken() == JsonToken.VALUE_NULL && field.nullable()) {
      return null;
    }
    return switch (field.name()) {
      // A seed may be any number. No two tasks have the same id, so there is nothing to share.
      case "seed" -> wholeOrNever(Long.MIN_VALUE, Long.MAX_VALUE, where);
      case "id" -> text(where);
      default -> value(field.component().getGenericType(), where);
    };
  }

  private Object value(Type type, String where) throws IOException {
    if (type instanceof ParameterizedType many) {
      Type[] of = many.getActualTypeArguments();
      if (many.getRawType() == Map.class) {
        return map((Class<?>) of[0], of[1], where);
      }
      return many.getRawType() == Set.class ? Set.copyOf(list(of[0], where)) : list(of[0], where);
    }
    Class<?> plain = (Class<?>) type;
    if (plain.isEnum()) {
      return constant(plain, where);
    }
    if (plain.isRecord()) {
      require(json.currentToken().isStructStart(), where, "an object or a row");
      return json.isExpectedStartArrayToken() ? row(Layout.of(plain), where) : fields(plain);
    }
    return switch (plain.getSimpleName()) {
      case "int", "Integer" -> (int) whole(Integer.MIN_VALUE, Integer.MAX_VALUE, where);
      case "long" -> wholeOrNever(-LONGEST, LONGEST, where);
      case "Long" -> whole(Long.MIN_VALUE, Long.MAX_VALUE, where);
      case "double", "Double" -> decimal(where);
      case "boolean", "Boolean" -> flag(where);
      case "String" -> texts.computeIfAbsent(text(where), Function.identity());
      case "Duration" -> Duration.ofNanos(whole(0, LONGEST, where) * 1000);
      case "BitSet" -> indexes(where);
      case "JsonNode" -> requireNonNull(json.<JsonNode>readValueAsTree());
      default -> throw new IllegalStateException("No saved form for " + type);
    };
  }

  private List<Object> list(Type type, String where) throws IOException {
    require(json.isExpectedStartArrayToken(), where, "a list");
    List<Object> items = new ArrayList<>();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      if (items.size() == MOST_ROWS) {
        throw new SetupException("\"" + where + "\" is past the limit of " + MOST_ROWS + " rows.");
      }
      items.add(value(type, where));
    }
    return Collections.unmodifiableList(items);
  }

  /** The keys are constants or indexes. */
  private Map<Object, Object> map(Class<?> keys, Type values, String where) throws IOException {
    require(json.isExpectedStartObjectToken(), where, "an object");
    Map<Object, Object> map = new TreeMap<>();
    while (json.nextToken() != JsonToken.END_OBJECT) {
      require(keys.isEnum() || json.getText().matches("\\d{1,9}"), where, "an index");
      Object key = keys.isEnum() ? constant(keys, where) : Integer.valueOf(json.getText());
      json.nextToken();
      map.put(key, value(values, where));
    }
    return map;
  }

  private BitSet indexes(String where) throws IOException {
    require(json.isExpectedStartArrayToken(), where, "a list");
    BitSet indexes = new BitSet();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      indexes.set((int) whole(0, MOST_ROWS, where));
    }
    return indexes;
  }

  private Object constant(Class<?> type, String where) throws IOException {
    int place = WORDS.computeIfAbsent(type, Words::ofConstants).indexOf(json.getText());
    require(place >= 0, where, "a known word");
    return type.getEnumConstants()[place];
  }

  private String text(String where) throws IOException {
    require(json.hasToken(JsonToken.VALUE_STRING), where, "text");
    return json.getText();
  }

  private boolean flag(String where) throws IOException {
    require(json.currentToken().isBoolean(), where, "true or false");
    return json.getBooleanValue();
  }

  private double decimal(String where) throws IOException {
    // A gap in a recording is NaN, which JSON can only hold as text.
    if ("NaN".equals(json.getText())) {
      return Double.NaN;
    }
    require(
        json.currentToken().isNumeric() && Double.isFinite(json.getDoubleValue()),
        where,
        "a number");
    return json.getDoubleValue();
  }

  private long wholeOrNever(long min, long max, String where) throws IOException {
    return json.hasToken(JsonToken.VALUE_NULL) ? NEVER : whole(min, max, where);
  }

  long whole(long min, long max, String where) throws IOException {
    require(json.hasToken(JsonToken.VALUE_NUMBER_INT), where, "a whole number");
    return HistoryRules.within(json.getLongValue(), min, max, where);
  }

  private void require(boolean holds, String where, String wanted) throws IOException {
    if (!holds) {
      String found =
          json.hasToken(JsonToken.VALUE_STRING) ? '"' + json.getText() + '"' : json.getText();
      throw wrong(where, json.currentToken().isStructEnd() ? "nothing" : found, wanted);
    }
  }
}
