package dev.lastcall.files.keys;

import dev.lastcall.files.yaml.YamlMap;
import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Workload;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A fault, in which a recording may stand for a delay, a latency or the share of a status. */
final class FaultForm extends RecordForm {
  private final RecordingForm recording = new RecordingForm();

  FaultForm() {
    super(Fault.class);
    List.of("delay", "latency", "share")
        .forEach(name -> declare(name, "Or a recording of it.", recording));
  }

  Fault read(YamlValue value, Replays replays, List<Workload> workloads) {
    YamlMap map = open(value);
    Effect effect = effect(map, replays);
    Fault fault = (Fault) read(map, Map.of("effect", effect));
    return map.has("at") ? fault : fault.with(Fault::at, replays.defaultStart(effect, workloads));
  }

  private Effect effect(YamlMap map, Replays replays) {
    String kind = cases("effect").pick(map);
    YamlValue value = map.get(kind);
    if ((kind.equals("delay") || kind.equals("latency")) && value.isMap()) {
      map.refuse("cannot stand beside a replayed " + kind + ".", "share", "jitter");
      return recording.play(value, kind.equals("delay") ? replays::delay : replays::latency);
    }
    if (kind.equals("status") && map.has("share") && map.get("share").isMap()) {
      int code = value.integer();
      return recording.play(
          map.get("share"), (file, options) -> replays.status(code, file, options));
    }
    return (Effect) cases("effect").read(map);
  }

  /** The time is always written, since a curve that states none starts with the replayed phase. */
  @Override
  Map<String, Object> entries(Object fault, Destination to) {
    Map<String, Object> entries = new LinkedHashMap<>(Map.of("at", "0s"));
    entries.putAll(super.entries(fault, to));
    return entries;
  }
}
