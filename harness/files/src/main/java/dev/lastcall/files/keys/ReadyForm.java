package dev.lastcall.files.keys;

import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.Target;
import java.util.List;
import java.util.Map;

/** Readiness, for which the word {@code tcp} may stand as a path may. */
final class ReadyForm extends RecordForm {
  private static final String TCP = "tcp";

  ReadyForm() {
    super(Target.Ready.class);
  }

  @Override
  Map<String, YamlValue> expand(YamlValue value) {
    return value.text().equalsIgnoreCase(TCP)
        ? Map.of(TCP, value.standingFor("true"))
        : super.expand(value);
  }

  @Override
  public Map<String, Object> schema() {
    return Form.anyOf(List.of(Map.of("const", TCP), super.schema()));
  }
}
