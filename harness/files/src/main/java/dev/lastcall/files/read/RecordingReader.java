package dev.lastcall.files.read;

import dev.lastcall.recordings.ReplayKeys;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Reads a map with {@code replay} and its options, as a phase or a fault's curve. */
final class RecordingReader {
  static final List<String> KEYS =
      Stream.concat(Stream.of("replay"), ReplayKeys.KEYS.keySet().stream()).toList();

  private RecordingReader() {}

  static <T> T read(Value value, BiFunction<Path, Map<String, String>, T> reader) {
    Fields fields = Fields.of(value, KEYS);
    Path file = fields.get("replay").existingFile();
    Map<String, String> options = new LinkedHashMap<>();
    fields
        .without(List.of("replay"))
        .values()
        .forEach((name, option) -> options.put(name, option.text()));
    return value.explained(() -> reader.apply(file, options));
  }
}
