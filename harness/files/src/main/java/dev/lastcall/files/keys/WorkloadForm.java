package dev.lastcall.files.keys;

import dev.lastcall.files.yaml.YamlMap;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.util.List;
import java.util.Map;

/** A workload, which takes what it does not state from the top of the file, key by key. */
final class WorkloadForm extends RecordForm {
  private final ChoiceForm submit = cases("submit");
  private final OutcomesForm outcomes = (OutcomesForm) form("outcomes");
  private final RecordForm expect = (RecordForm) form("expect");
  private final PhaseForm phase = (PhaseForm) ((ListForm) form("load")).item();

  WorkloadForm() {
    super(Workload.class);
    required.retainAll(List.of("load"));
    submit.layered = true;
    outcomes.layered = true;
  }

  /** If the file names no workloads, its top is the workload's own map too. */
  Workload read(String name, YamlMap own, YamlMap top, Replays replays) {
    YamlMap map = own.over(top);
    Map<String, Object> given =
        Map.of(
            "submit", submit(submit.open(map.get("submit")), layer(submit, top, "submit")),
            "outcomes",
                outcomes.read(outcomes.open(map.get("outcomes")), layer(outcomes, top, "outcomes")),
            "load", own.get("load").items().stream().map(it -> phase.read(it, replays)).toList(),
            "expect", expect(own, top));
    return ((Workload) read(map, given)).with(Workload::name, name);
  }

  Expect expect(YamlMap own, YamlMap top) {
    return (Expect) expect.read(layer(expect, own, "expect").over(layer(expect, top, "expect")));
  }

  /** Either kind of body replaces the other, and headers are overridden one by one. */
  private Object submit(YamlMap own, YamlMap defaults) {
    boolean hasBody = RequestForm.BODIES.stream().anyMatch(own::has);
    YamlMap map =
        submit.over(own, defaults.without(name -> hasBody && RequestForm.BODIES.contains(name)));
    Object read = submit.read(map);
    return read instanceof Submit.Http request && defaults.has("headers")
        ? request
            .with(Submit.Http::headers, defaults.get("headers").texts())
            .withHeaders(request.headers())
        : read;
  }

  private static YamlMap layer(MapForm form, YamlMap from, String name) {
    return from.has(name) ? form.open(from.get(name)) : new YamlMap(from.owner(), Map.of());
  }
}
