package dev.lastcall.files.keys;

import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.Rollout;
import java.util.Map;

/** {@code stop.rollout.to}, which need not name an artifact. */
final class VersionForm extends RecordForm {
  VersionForm() {
    super(Rollout.Version.class);
    layered = true;
  }

  @Override
  Map<String, YamlValue> expand(YamlValue value) {
    throw value.error("must be a map, as in {jar: app-2.jar} or {env: {VERSION: 2}}.");
  }

  @Override
  String advice(String name) {
    if (name.equals("compose")) {
      return "A Compose service cannot be rolled out. Name its image or its dockerfile.";
    }
    return ((MapForm) ScenarioForm.FILE.form("target")).keys.containsKey(name)
        ? "The new replicas take " + name + " from target. State it there."
        : super.advice(name);
  }
}
