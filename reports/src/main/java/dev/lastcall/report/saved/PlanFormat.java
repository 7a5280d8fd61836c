package dev.lastcall.report.saved;

import static dev.lastcall.history.Micros.micros;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Provenance;
import dev.lastcall.history.Sight;
import dev.lastcall.report.write.Json;
import dev.lastcall.scenario.DeclaredKey;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Records;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The plan and the provenance as they are saved, each way side by side. */
final class PlanFormat {
  private static final List<String> FORMAT_2_PROMISES =
      List.of(
          "capacity rejections drain interrupt intake recovery context pool errors duplicates failed resets"
              .split(" "));

  private PlanFormat() {}

  static ObjectNode write(Provenance provenance) {
    return Json.object()
        .put("version", provenance.version())
        .put("runtime", provenance.runtime())
        .put("started", provenance.started())
        .put("artifact", provenance.artifact())
        .put("digest", provenance.digest())
        .put("scenarioHash", provenance.scenarioHash())
        .put("seed", provenance.seed())
        .put("repeat", provenance.repeat());
  }

  static Provenance provenance(Value saved) {
    return new Provenance(
        saved.get("version").text(),
        saved.get("runtime").text(),
        saved.get("started").text(),
        saved.get("artifact").text(),
        saved.get("digest").text(),
        saved.get("scenarioHash").text(),
        saved.get("seed").whole(Long.MIN_VALUE, Long.MAX_VALUE),
        saved.get("repeat").text());
  }

  static ObjectNode write(Plan plan) {
    ObjectNode json =
        Json.object()
            .put("name", plan.name())
            .put("length", micros(plan.length()))
            .put("settle", micros(plan.settle()));
    Plan.Ending stop = plan.stop();
    json.set("stop", stop == null ? json.nullNode() : write(stop));
    ArrayNode workloads = json.putArray("workloads");
    plan.workloads().forEach(load -> workloads.add(write(load)));
    return json;
  }

  static Plan plan(Value saved) {
    if (saved.get("workloads").list(each -> each).isEmpty()) {
      throw Value.damaged("the plan has no workload");
    }
    return new Plan(
        saved.get("name").text(),
        saved.get("workloads").list(PlanFormat::load),
        saved.get("length").duration(),
        saved.get("stop").orNull(PlanFormat::ending),
        saved.get("settle").duration());
  }

  private static ObjectNode write(Plan.Ending stop) {
    ObjectNode json =
        Json.object()
            .put("at", microsOrNull(stop.at()))
            .put("signal", stop.signal())
            .put("grace", micros(stop.grace()))
            .put("restart", Vocabulary.RESTARTS.word(stop.restart()))
            .put("traffic", microsOrNull(stop.traffic()));
    stop.leftOut().forEach(json.putArray("leftOut")::add);
    return json;
  }

  private static Plan.Ending ending(Value saved) {
    return new Plan.Ending(
        saved.get("at").orNull(Value::duration),
        saved.get("signal").text(),
        saved.get("grace").duration(),
        saved.get("restart").word(Vocabulary.RESTARTS),
        saved.get("traffic").orNull(Value::duration),
        saved.get("leftOut").list(Value::text));
  }

  static ObjectNode write(Sight sight) {
    return Json.object()
        .put("kind", Vocabulary.SOURCES.word(sight.kind()))
        .put("repeats", sight.repeats())
        .put("states", sight.states())
        .put("once", sight.once())
        .put("lag", sight.lag())
        .put("dependency", sight.dependency());
  }

  private static Sight sight(Value saved) {
    return new Sight(
        saved.get("kind").word(Vocabulary.SOURCES),
        saved.get("repeats").flag(),
        saved.get("states").flag(),
        saved.get("once").flag(),
        saved.get("lag").time(),
        saved.get("dependency").orNull(Value::text));
  }

  private static ObjectNode write(Plan.Load load) {
    ObjectNode json =
        Json.object().put("name", load.name()).put("floodEnd", HistoryWriter.time(load.floodEnd()));

    json.set("sight", write(load.sight()));
    json.set("expect", write(load.expect()));
    ArrayNode replays = json.putArray("replays");
    load.replays().forEach(replay -> replays.add(write(replay)));
    return json;
  }

  private static Plan.Load load(Value saved) {
    return new Plan.Load(
        saved.get("name").text(),
        expect(saved.get("expect")),
        sight(saved.get("sight")),
        saved.get("floodEnd").timeOrNever(),
        saved.get("replays").list(PlanFormat::replay));
  }

  private static ObjectNode write(Plan.Replayed replay) {
    ObjectNode json =
        Json.object()
            .put("source", replay.source())
            .put("at", replay.at())
            .put("scale", replay.scale())
            .put("speed", replay.speed());
    replay.recorded().forEach(json.putArray("recorded")::add);
    return json;
  }

  private static Plan.Replayed replay(Value saved) {
    return new Plan.Replayed(
        saved.get("source").text(),
        saved.get("at").time(),
        saved.get("recorded").list(Value::decimal),
        saved.get("scale").decimal(),
        saved.get("speed").decimal());
  }

  private static ObjectNode write(Expect expect) {
    ObjectNode json = Json.object();
    for (DeclaredKey key : DeclaredKey.of(Expect.class)) {
      Object value = key.in(expect);
      json.putPOJO(
          key.component().getName(),
          value instanceof Duration time ? (Object) micros(time) : value);
    }
    json.put("errors", expect.errors().max());
    expect.errors().statuses().forEach(json.putArray("errorStatuses")::add);
    Expect.Rejections rejections = expect.rejections();
    if (rejections == null) {
      return json.putNull("rejections");
    }
    json.putObject("rejections")
        .put("max", rejections.max())
        .put("within", microsOrNull(rejections.within()));
    return json;
  }

  private static Expect expect(Value saved) {
    return Records.build(Expect.class, component -> promise(new DeclaredKey(component), saved));
  }

  /** A run that was saved before a key was added did not make that promise. */
  private static @Nullable Object promise(DeclaredKey key, Value expect) {
    Value saved = expect.get(key.component().getName());
    if (saved.node().isMissingNode()
        ? !FORMAT_2_PROMISES.contains(key.name())
        : saved.node().isNull() && key.fallback() == null) {
      return key.fallback();
    }
    return switch (key.component().getType().getSimpleName()) {
      case "Duration" -> saved.duration();
      case "Integer", "int" -> saved.atLeast(0);
      case "Double", "double" -> saved.decimal();
      case "boolean" -> saved.flag();
      case "String" -> saved.text();
      case "Rejections" -> rejections(saved);
      case "Errors" ->
          new Expect.Errors(
              saved.decimal(),
              Set.copyOf(expect.get("errorStatuses").list(status -> status.atLeast(0))));
      default -> throw new IllegalStateException("No saved form for expect." + key.name());
    };
  }

  private static Expect.Rejections rejections(Value saved) {
    return new Expect.Rejections(
        saved.get("max").decimal(), saved.get("within").orNull(Value::duration));
  }

  private static @Nullable Long microsOrNull(@Nullable Duration duration) {
    return duration == null ? null : micros(duration);
  }
}
