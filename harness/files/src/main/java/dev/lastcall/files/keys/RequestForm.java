package dev.lastcall.files.keys;

import dev.lastcall.files.yaml.SourceFile;
import dev.lastcall.files.yaml.YamlMap;
import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.KeyType;
import dev.lastcall.scenario.Submit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** An HTTP {@code submit}, whose body may be in a file. */
final class RequestForm extends RecordForm {
  static final List<String> BODIES = List.of("body", "body-file");

  RequestForm() {
    super(Submit.Http.class);
    declare("body-file", "A file that holds the body.", new ScalarForm(KeyType.FILE));
  }

  @Override
  Object read(YamlMap map) {
    if (!map.has("body-file")) {
      return super.read(map);
    }
    YamlValue value = map.get(map.oneOf(BODIES));
    Path file = value.path();
    return read(map, Map.of("body", value.explained(() -> SourceFile.read(file).text())));
  }
}
