package dev.lastcall.files.keys;

import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.Rollout;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Units;
import java.util.List;
import java.util.Map;

/** {@code stop.rollout}, for which {@code true} stands with all its defaults. */
final class RolloutForm extends RecordForm {
  RolloutForm() {
    super(Rollout.class);
  }

  /** Whether the value asks for a rollout, as anything does but {@code false}. */
  static boolean isOn(YamlValue value) {
    try {
      return value.isMap() || value.as(Units::flag);
    } catch (SetupException noFlag) {
      throw value.error("must be true, false or a map, as in {to: {jar: app-2.jar}}.");
    }
  }

  @Override
  Map<String, YamlValue> expand(YamlValue value) {
    return Map.of();
  }

  @Override
  public Object write(Object value, Destination to) {
    Map<String, Object> entries = entries(value, to);
    return entries.isEmpty() ? true : entries;
  }

  @Override
  public Map<String, Object> schema() {
    return Form.anyOf(List.of(Map.of("type", "boolean"), super.schema()));
  }
}
