package dev.lastcall.files.keys;

import dev.lastcall.files.yaml.YamlMap;
import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.recordings.ReplayKeys;
import dev.lastcall.scenario.FileKey;
import dev.lastcall.scenario.KeyType;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;

/** {@code replay} and its options, as a phase or as a fault's curve. */
final class RecordingForm extends RecordForm {
  record Named(
      @FileKey(value = "A recording: a dashboard export or an access log.", as = KeyType.FILE)
          Path replay) {}

  RecordingForm() {
    super(Named.class);
    ReplayKeys.KEYS.forEach(
        (name, meaning) -> declare(name, meaning, new ScalarForm(KeyType.TEXT)));
  }

  <T> T play(YamlValue value, BiFunction<Path, Map<String, String>, T> player) {
    YamlMap map = open(value);
    Path file = map.get("replay").existingFile();
    Map<String, String> options = new LinkedHashMap<>();
    map.without("replay"::equals).values().forEach((name, it) -> options.put(name, it.text()));
    return value.explained(() -> player.apply(file, options));
  }
}
