package dev.lastcall.report.saved;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.history.Micros;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Provenance;
import dev.lastcall.history.Sight;
import dev.lastcall.scenario.DeclaredKey;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Stop;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The plan and the provenance as they are saved. Jackson writes each record by its components. */
final class PlanFormat {
  private static final List<String> FORMAT_2_PROMISES =
      List.of(
          "capacity rejections drain interrupt intake recovery context pool errors duplicates failed resets"
              .split(" "));
  private static final ObjectMapper RECORDS =
      new ObjectMapper()
          .registerModule(
              new SimpleModule()
                  .addSerializer(Duration.class, as(Micros::micros))
                  .addSerializer(Stop.Restart.class, as(Vocabulary.RESTARTS::word))
                  .addSerializer(Sight.Kind.class, as(Vocabulary.SOURCES::word)));

  private PlanFormat() {}

  static ObjectNode write(Sight sight) {
    return RECORDS.valueToTree(sight);
  }

  static ObjectNode write(Plan plan) {
    ObjectNode json = RECORDS.valueToTree(plan);
    for (JsonNode load : json.path("workloads")) {
      ((ObjectNode) load).put("floodEnd", HistoryWriter.time(load.path("floodEnd").asLong()));
      ObjectNode expect = load.withObjectProperty("expect");
      expect.set("errorStatuses", expect.at("/errors/statuses"));
      expect.set("errors", expect.at("/errors/max"));
    }
    return json;
  }

  private static <T> JsonSerializer<T> as(Function<T, Object> saved) {
    return new JsonSerializer<>() {
      @Override
      public void serialize(T value, JsonGenerator json, SerializerProvider others)
          throws IOException {
        json.writeObject(saved.apply(value));
      }
    };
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

  private static Plan.Ending ending(SavedValue saved) {
    return new Plan.Ending(
        saved.get("at").orNull(SavedValue::duration),
        saved.get("signal").text(),
        saved.get("grace").duration(),
        saved.get("restart").word(Vocabulary.RESTARTS),
        saved.get("traffic").orNull(SavedValue::duration),
        saved.get("leftOut").list(SavedValue::text));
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

  private static Plan.Load load(SavedValue saved) {
    return new Plan.Load(
        saved.get("name").text(),
        expect(saved.get("expect")),
        sight(saved.get("sight")),
        saved.get("floodEnd").timeOrNever(),
        saved.get("replays").list(PlanFormat::replay));
  }

  private static Plan.Replayed replay(SavedValue saved) {
    return new Plan.Replayed(
        saved.get("source").text(),
        saved.get("at").time(),
        saved.get("recorded").list(SavedValue::decimal),
        saved.get("scale").decimal(),
        saved.get("speed").decimal());
  }

  private static Expect expect(SavedValue saved) {
    return Records.build(Expect.class, component -> promise(new DeclaredKey(component), saved));
  }

  /** A run that was saved before a key was added did not make that promise. */
  private static @Nullable Object promise(DeclaredKey key, SavedValue expect) {
    SavedValue saved = expect.get(key.component().getName());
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

  private static Expect.Rejections rejections(SavedValue saved) {
    return new Expect.Rejections(
        saved.get("max").decimal(), saved.get("within").orNull(SavedValue::duration));
  }
}
