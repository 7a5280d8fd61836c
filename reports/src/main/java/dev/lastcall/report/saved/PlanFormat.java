package dev.lastcall.report.saved;

import static dev.lastcall.history.Micros.micros;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Provenance;
import dev.lastcall.history.Sight;
import dev.lastcall.report.write.Json;
import dev.lastcall.scenario.Expect;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The plan and the provenance as they are saved, each way side by side. */
final class PlanFormat {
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

  static Provenance provenance(SavedValue saved) {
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

  static Plan plan(SavedValue saved) {
    if (saved.get("workloads").list(each -> each).isEmpty()) {
      throw SavedValue.damaged("the plan has no workload");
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

  private static Plan.Ending ending(SavedValue saved) {
    return new Plan.Ending(
        saved.get("at").orNull(SavedValue::duration),
        saved.get("signal").text(),
        saved.get("grace").duration(),
        saved.get("restart").word(Vocabulary.RESTARTS),
        saved.get("traffic").orNull(SavedValue::duration),
        saved.get("leftOut").list(SavedValue::text));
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

  private static Sight sight(SavedValue saved) {
    return new Sight(
        saved.get("kind").word(Vocabulary.SOURCES),
        saved.get("repeats").flag(),
        saved.get("states").flag(),
        saved.get("once").flag(),
        saved.get("lag").time(),
        saved.get("dependency").orNull(SavedValue::text));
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

  private static Plan.Load load(SavedValue saved) {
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

  private static Plan.Replayed replay(SavedValue saved) {
    return new Plan.Replayed(
        saved.get("source").text(),
        saved.get("at").time(),
        saved.get("recorded").list(SavedValue::decimal),
        saved.get("scale").decimal(),
        saved.get("speed").decimal());
  }

  private static ObjectNode write(Expect expect) {
    ObjectNode json =
        Json.object()
            .put("capacity", expect.capacity())
            .put("drain", microsOrNull(expect.drain()))
            .put("interrupt", microsOrNull(expect.interrupt()))
            .put("intake", microsOrNull(expect.intake()))
            .put("recovery", microsOrNull(expect.recovery()))
            .put("context", expect.context())
            .put("pool", expect.pool())
            .put("errors", expect.errors().max())
            .put("duplicates", expect.duplicates())
            .put("failed", expect.failed())
            .put("resets", expect.resets());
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

  private static Expect expect(SavedValue saved) {
    return new Expect(
        saved.get("capacity").orNull(capacity -> capacity.atLeast(0)),
        saved.get("rejections").orNull(PlanFormat::rejections),
        saved.get("drain").orNull(SavedValue::duration),
        saved.get("interrupt").orNull(SavedValue::duration),
        saved.get("intake").orNull(SavedValue::duration),
        saved.get("recovery").orNull(SavedValue::duration),
        saved.get("context").orNull(SavedValue::text),
        saved.get("pool").orNull(SavedValue::text),
        new Expect.Errors(
            saved.get("errors").decimal(),
            Set.copyOf(saved.get("errorStatuses").list(status -> status.atLeast(0)))),
        saved.get("duplicates").flag(),
        saved.get("failed").decimal(),
        saved.get("resets").orNull(SavedValue::decimal));
  }

  private static Expect.Rejections rejections(SavedValue saved) {
    return new Expect.Rejections(
        saved.get("max").decimal(), saved.get("within").orNull(SavedValue::duration));
  }

  private static @Nullable Long microsOrNull(@Nullable Duration duration) {
    return duration == null ? null : micros(duration);
  }
}
