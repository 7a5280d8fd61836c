package dev.lastcall.files.keys;

import dev.lastcall.files.yaml.YamlMap;
import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.KeyType;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Spelled;
import dev.lastcall.scenario.Units;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A phase of {@code load}. A pause is a rate of zero, and a replay has two spellings. */
final class PhaseForm extends ChoiceForm {
  private final RecordingForm recording = new RecordingForm();

  PhaseForm() {
    super(Phase.class);
    oneOf.put("rate", List.of("rate", "for"));
    add("pause", "A stretch with no tasks.", KeyType.LENGTH);
    add("replay", "A recording.", KeyType.FILE);
    add("arrivals", "A file of exact arrivals that Lastcall wrote.", KeyType.FILE);
  }

  private void add(String name, String description, KeyType type) {
    declare(name, description, new ScalarForm(type));
    oneOf.put(name, List.of(name));
  }

  Phase read(YamlValue value, Replays replays) {
    if (value.entries().containsKey("replay")) {
      return recording.play(value, replays::phase);
    }
    YamlMap map = open(value);
    YamlValue amount = map.get(pick(map));
    if (map.has("arrivals")) {
      Path file = amount.path();
      return amount.explained(() -> ArrivalsFile.read(file));
    }
    if (map.has("pause")) {
      return new Phase.Rate(0, 0, amount.as(Units::time));
    }
    return (Phase) read(map.has("rate") ? map.over(new YamlMap(value, Map.of("to", amount))) : map);
  }

  @Override
  Map<String, Object> entries(Object phase, Destination to) {
    if (phase instanceof Phase.Replay replay) {
      return to.phase(replay);
    }
    Map<String, Object> entries = super.entries(phase, to);
    if (phase instanceof Phase.Rate rate && rate.from() == rate.to()) {
      entries.remove("to");
      return rate.from() == 0 ? Map.of("pause", Spelled.time(rate.length())) : entries;
    }
    return entries;
  }

  @Override
  public Map<String, Object> schema() {
    return Form.anyOf(List.of(super.schema(), recording.schema()));
  }
}
