package dev.lastcall.files.keys;

import dev.lastcall.files.compose.ComposeTarget;
import dev.lastcall.files.yaml.YamlMap;
import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Spelling;
import dev.lastcall.scenario.Workload;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A whole scenario file. Its top holds the one workload, or the defaults of the named ones. */
public final class ScenarioForm extends RecordForm {
  public static final ScenarioForm FILE = new ScenarioForm();

  private final WorkloadForm workload = new WorkloadForm();

  private ScenarioForm() {
    super(Scenario.class);
    include(workload);
    declare(
        "workloads",
        "Named workloads, instead of load. The top of the file holds their defaults.",
        new NamedItemsForm(workload));
    List.of("load", "workloads").forEach(name -> oneOf.put(name, List.of(name)));
  }

  /** The scenario as it is typed, before any rule is checked. */
  public Scenario scenario(YamlValue root, String defaultName) {
    YamlMap top = open(root);
    Scenario plain =
        ComposeTarget.addTo((Scenario) read(top.without(Set.of("faults", "stop")::contains)));
    Replays replays = new Replays(plain.seed());
    List<Workload> workloads = workloads(top, replays);
    FaultForm fault = (FaultForm) ((ListForm) form("faults")).item();
    Scenario scenario =
        plain
            .with(Scenario::name, top.has("name") ? plain.name() : defaultName)
            .withWorkloads(workloads)
            .withFaults(
                top.items("faults").stream()
                    .map(it -> fault.read(it, replays, workloads))
                    .toList());
    return top.has("stop") ? ((StopForm) form("stop")).addTo(scenario, top.get("stop")) : scenario;
  }

  private List<Workload> workloads(YamlMap top, Replays replays) {
    if (top.oneOf(oneOf.keySet()).equals("load")) {
      return List.of(workload.read(Workload.DEFAULT_NAME, top, top, replays));
    }
    YamlValue named = top.get("workloads");
    if (named.entries().isEmpty()) {
      throw named.error("names no workload.");
    }
    return named.entries().entrySet().stream()
        .map(it -> workload.read(it.getKey(), workload.open(it.getValue()), top, replays))
        .toList();
  }

  /** The promises that a file makes for these workloads of a saved run. */
  public List<Expect> promises(YamlValue root, List<String> names) {
    YamlMap top = open(root);
    Map<String, YamlValue> named = top.has("workloads") ? top.get("workloads").entries() : Map.of();
    named.forEach(
        (name, own) -> {
          if (!names.contains(name)) {
            throw own.keyError("the run has no such workload. " + Spelling.advice(name, names));
          }
        });
    List<Expect> promises = new ArrayList<>();
    for (String name : names) {
      YamlValue own = named.get(name);
      if (own == null && !top.has("expect") && (top.has("workloads") || !top.has("load"))) {
        throw root.keyError("has no expect for the workload " + Spelling.quote(name) + ".");
      }
      promises.add(workload.expect(own == null ? top : workload.open(own), top));
    }
    return promises;
  }

  /** The file's map. What every workload has alike is written once, at the top. */
  public Map<String, Object> document(Scenario scenario, Destination to) {
    Map<String, Map<String, Object>> named = new LinkedHashMap<>();
    scenario.workloads().forEach(it -> named.put(it.name(), workload.entries(it, to)));
    Map<String, Object> shared = new LinkedHashMap<>(named.values().iterator().next());
    if (!named.keySet().equals(Set.of(Workload.DEFAULT_NAME))) {
      shared.remove("load");
      named.values().forEach(own -> shared.entrySet().retainAll(own.entrySet()));
      named.values().forEach(own -> own.keySet().removeAll(shared.keySet()));
      shared.put("workloads", named);
    }
    // Compose's services are read afresh from its file.
    Map<String, Dependency> own = new LinkedHashMap<>(scenario.dependencies());
    own.values().removeIf(ComposeService.class::isInstance);
    Map<String, Object> rest = entries(scenario.with(Scenario::dependencies, own), to);
    if (scenario.stop() != null && scenario.target().compose().isPresent()) {
      rest.put("stop", ((StopForm) form("stop")).withGrace(scenario.stop(), to));
    }
    rest.remove("name", to.stem());
    // The keys are in the order of a run: what is started, the load, the harm, the promises.
    Map<String, Object> top = new LinkedHashMap<>(rest);
    top.keySet().retainAll(List.of("name", "target", "dependencies", "setup"));
    Object expect = shared.remove("expect");
    top.putAll(shared);
    top.putAll(rest);
    top.computeIfAbsent("expect", name -> expect);
    return top;
  }

  @Override
  public Map<String, Object> schema() {
    Map<String, Object> schema = super.schema();
    schema.put("$schema", "http://json-schema.org/draft-07/schema#");
    schema.put("title", "Lastcall scenario");
    schema.put("patternProperties", Map.of("^x-", Map.of()));
    return schema;
  }
}
