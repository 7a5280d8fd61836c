package dev.lastcall.files.keys;

import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.Target;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Readiness, for which the word {@code tcp} or {@code grpc} may stand as a path may. */
final class ReadyForm extends RecordForm {
  private static final List<String> WORDS = List.of("tcp", "grpc");

  ReadyForm() {
    super(Target.Ready.class);
  }

  @Override
  Map<String, YamlValue> expand(YamlValue value) {
    String word = value.text().toLowerCase(Locale.ROOT);
    return WORDS.contains(word) ? Map.of(word, value.standingFor("true")) : super.expand(value);
  }

  @Override
  public Map<String, Object> schema() {
    return Form.anyOf(List.of(Map.of("enum", WORDS), super.schema()));
  }
}
