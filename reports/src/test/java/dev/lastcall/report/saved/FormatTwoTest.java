package dev.lastcall.report.saved;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.history.History;
import dev.lastcall.report.HistoryFile;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Words;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The file takes its fields, columns and words from the records, and these fixtures hold them
 * still. If a change in Java fails here, undo it or raise the format.
 */
class FormatTwoTest {
  private static final Path SAVED = Path.of("src/test/resources/format-2");

  /** Each record and enum that a history can hold, with the first field that holds it. */
  private final Map<Class<?>, String> held = new LinkedHashMap<>();

  @TempDir Path folder;

  @Test
  void everyFieldColumnAndWordIsAsItWas() throws IOException {
    collect(History.class, "history");
    // It may gain keys. The saved history holds those that it has.
    held.remove(Expect.class);
    List<String> lines = new ArrayList<>();
    held.forEach((type, field) -> lines.add(field + ": " + names(type)));
    assertThat(lines).containsExactlyElementsOf(Files.readAllLines(SAVED.resolve("names.txt")));
  }

  @Test
  void aSavedHistoryIsWrittenAgainAsItWas() throws IOException {
    Path file = folder.resolve(HistoryFile.NAME);
    try (var out = new GZIPOutputStream(Files.newOutputStream(file))) {
      Files.copy(SAVED.resolve("history.json"), out);
    }
    JsonNode old = json(file);
    HistoryFile.write(folder, HistoryFile.read(folder));
    JsonNode now = json(file);
    List<String> promises = new ArrayList<>();
    old.findValue("expect").fieldNames().forEachRemaining(promises::add);
    ((ObjectNode) now.findValue("expect")).retain(promises);
    assertThat(now).isEqualTo(old);
  }

  private void collect(Type type, String field) {
    if (type instanceof ParameterizedType generic) {
      Stream.of(generic.getActualTypeArguments()).forEach(each -> collect(each, field));
    } else if (type instanceof Class<?> own
        && own.getName().startsWith("dev.")
        && held.putIfAbsent(own, field) == null
        && !own.isEnum()) {
      assertThat(own).as("a sealed type would be read as another").isRecord();
      Layout.of(own)
          .fields()
          .forEach(each -> collect(each.component().getGenericType(), each.name()));
    }
  }

  private static String names(Class<?> type) {
    return type.isEnum()
        ? String.join(" | ", Words.ofConstants(type))
        : Layout.of(type).fields().stream().map(Layout.Field::name).collect(joining(", "));
  }

  private static JsonNode json(Path file) throws IOException {
    try (var in = new GZIPInputStream(Files.newInputStream(file))) {
      return new ObjectMapper().readTree(in);
    }
  }
}
