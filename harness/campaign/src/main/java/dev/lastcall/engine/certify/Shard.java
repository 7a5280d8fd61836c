package dev.lastcall.engine.certify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.history.Span;
import dev.lastcall.report.write.Json;
import dev.lastcall.scenario.ScenarioRules;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A folder of runs and the whole plan that they are part of. It is saved as {@code shard.json} when
 * the last run has ended. It holds no verdict: those come from the histories.
 *
 * @param aimed by the scenario's name
 */
record Shard(
    Path folder, CertifyOptions options, List<RunSeries> series, Map<String, AimedPlan> aimed) {
  static final String FILE = "shard.json";
  private static final int FORMAT = 1;

  boolean owns(int run) {
    return (run - 1) % options.shards() == options.shard() - 1;
  }

  /** The numbers of this shard's runs. */
  List<Integer> runs() {
    return IntStream.rangeClosed(1, options.runs()).filter(this::owns).boxed().toList();
  }

  List<Path> runFolders() {
    return series.stream()
        .flatMap(one -> runs().stream().map(run -> one.folder(folder, run)))
        .toList();
  }

  AimedPlan aimed(RunSeries one) {
    return aimed.getOrDefault(one.name(), AimedPlan.NONE);
  }

  List<Path> aimedFolders() {
    return series.stream()
        .flatMap(one -> aimed(one).of(options).stream().map(run -> run.folder(folder, one.name())))
        .toList();
  }

  static SetupException notAsPlanned(Path run) {
    return new SetupException(
        "%s does not hold the run that %s plans there. Repeat that shard.".formatted(run, FILE));
  }

  String label() {
    return options.shard() + "/" + options.shards();
  }

  void save() {
    ObjectNode json =
        Json.object()
            .put("format", FORMAT)
            .put("shard", options.shard())
            .put("shards", options.shards())
            .put("runs", options.runs())
            .put("seed", options.seed())
            .put("aimed", options.aimed());
    ArrayNode scenarios = json.putArray("scenarios");
    for (RunSeries one : series) {
      ObjectNode scenario =
          scenarios.addObject().put("name", one.name()).put("scenarioHash", one.hash());
      one.signals().forEach(scenario.putArray("signals")::add);
      aimed(one).runs().stream().map(AimedRun::spelled).forEach(scenario.putArray("steps")::add);
      aimed(one).leftOut().forEach(scenario.putArray("stepsLeftOut")::add);
      SignalWindow window = one.window();
      if (window != null) {
        scenario.put("from", window.span().from()).put("until", window.span().to());
        window.bounds().forEach(scenario.putArray("bounds")::add);
      }
    }
    Json.write(folder.resolve(FILE), json);
  }

  static Shard read(Path folder) {
    Path file = folder.resolve(FILE);
    if (!Files.isRegularFile(file)) {
      throw new SetupException(
          "%s holds no %s. Name the --out folder of a `lastcall certify` that ran to its end."
              .formatted(folder, FILE));
    }
    try {
      JsonNode json = Json.read(file);
      if (json.required("format").intValue() != FORMAT) {
        throw new SetupException(
            "%s has format %s, and this Lastcall reads format %s."
                .formatted(file, json.get("format"), FORMAT));
      }
      var options =
          CertifyOptions.runs(json.required("runs").intValue())
              .withSeed(json.required("seed").longValue())
              .withShard(json.required("shard").intValue(), json.required("shards").intValue());
      List<RunSeries> series =
          list(json.required("scenarios"), scenario -> series(scenario, options.runs()));
      if (series.isEmpty()) {
        throw new IllegalArgumentException("no scenario");
      }
      Map<String, AimedPlan> aimed = new HashMap<>();
      for (JsonNode scenario : json.required("scenarios")) {
        aimed.put(
            scenario.required("name").asText(),
            new AimedPlan(
                list(
                    json.path("aimed").asBoolean()
                        ? scenario.required("steps")
                        : scenario.path("steps"),
                    Shard::aimedRun),
                list(scenario.path("stepsLeftOut"), JsonNode::asText)));
      }
      return new Shard(
          folder,
          json.path("aimed").asBoolean() ? options : options.withoutAiming(),
          series,
          aimed);
    } catch (IOException | IllegalArgumentException e) {
      throw new SetupException(file + " is damaged. Copy it again, or repeat that shard.", e);
    }
  }

  private static RunSeries series(JsonNode json, int runs) {
    List<Long> signals = list(json.required("signals"), JsonNode::longValue);
    SignalWindow window =
        json.has("from")
            ? new SignalWindow(
                new Span(json.required("from").longValue(), json.required("until").longValue()),
                list(json.required("bounds"), JsonNode::asText))
            : null;
    String name = json.required("name").asText();
    if (signals.size() != (window == null ? 0 : runs - 1) || !ScenarioRules.isFolderName(name)) {
      throw new IllegalArgumentException("not a scenario's plan");
    }
    return new RunSeries(name, json.required("scenarioHash").textValue(), window, signals);
  }

  private static AimedRun aimedRun(JsonNode json) {
    try {
      return AimedRun.parse(json.asText());
    } catch (SetupException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static <T> List<T> list(JsonNode array, Function<JsonNode, T> reader) {
    List<T> items = new ArrayList<>();
    array.forEach(item -> items.add(reader.apply(item)));
    return items;
  }
}
