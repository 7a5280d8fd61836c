package dev.lastcall.files.read;

import dev.lastcall.scenario.Workload;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads the one workload at the top of a file, or the named ones, for which the top is defaults.
 */
final class WorkloadReader {
  private WorkloadReader() {}

  static List<Workload> read(Fields top, Replays replays) {
    if (top.oneOf(List.of("load", "workloads")).equals("load")) {
      return List.of(workload(Workload.DEFAULT_NAME, List.of(top), replays));
    }
    List<Workload> workloads = new ArrayList<>();
    top.get("workloads")
        .entries()
        .forEach(
            (name, own) ->
                workloads.add(workload(name, List.of(top, own.fields(Keys.WORKLOAD)), replays)));
    if (workloads.isEmpty()) {
      throw top.get("workloads").error("names no workload.");
    }
    return workloads;
  }

  /** What each layer says under one key, from the defaults to the workload's own. */
  static List<Value> stated(List<Fields> layers, String name) {
    return layers.stream().filter(layer -> layer.has(name)).map(layer -> layer.get(name)).toList();
  }

  private static Workload workload(String name, List<Fields> layers, Replays replays) {
    Fields own = layers.get(layers.size() - 1);
    return new Workload(
        name,
        SubmitReader.read(required(layers, "submit")),
        OutcomesReader.read(required(layers, "outcomes")),
        own.get("load").items().stream().map(phase -> PhaseReader.read(phase, replays)).toList(),
        ExpectReader.read(stated(layers, "expect")));
  }

  private static List<Value> required(List<Fields> layers, String name) {
    List<Value> values = stated(layers, name);
    return values.isEmpty() ? List.of(layers.get(layers.size() - 1).get(name)) : values;
  }
}
