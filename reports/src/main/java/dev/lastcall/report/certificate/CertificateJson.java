package dev.lastcall.report.certificate;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.report.write.Json.each;
import static dev.lastcall.report.write.Json.seconds;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.history.Build;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Span;
import dev.lastcall.report.figures.Ending;
import dev.lastcall.report.figures.GraceBudget;
import dev.lastcall.report.write.Json;
import java.util.Optional;

/** {@code certificate.json}. Times are seconds. */
final class CertificateJson {
  static ObjectNode of(Certificate certificate) {
    ObjectNode json =
        Json.object()
            .put("format", 1)
            .put("verdict", "pass")
            .put("issued", certificate.issued().toString())
            .put("version", certificate.version())
            .put("runtime", certificate.runtime())
            .put("seed", certificate.seed())
            .put("runs", certificate.runs());
    exits(json, certificate.exits());
    tasks(json, certificate.tasks());
    certificate.limits().forEach(json.putArray("limits")::add);
    each(json, "scenarios", certificate.scenarios(), CertificateJson::scenario);
    return json;
  }

  private static void scenario(ObjectNode json, CertifiedScenario scenario) {
    json.put("name", scenario.name())
        .put("scenarioHash", scenario.hash())
        .put("artifact", scenario.artifact())
        .put("digest", scenario.digest());
    words(json, scenario);
    tasks(json, scenario.tasks());
    CertifiedReplicas replicas = scenario.replicas();
    json.put("replicas", replicas == null ? 1 : replicas.count())
        .putPOJO("rollout", scenario.rollout());
    Span window = scenario.window();
    if (window == null) {
      json.putNull("window");
    } else {
      json.putObject("window")
          .put("from", seconds(window.from()))
          .put("until", seconds(window.to()));
    }
    ObjectNode ran = json.putObject("checksRun");
    scenario.passes().forEach(ran::put);
    ran.remove(scenario.checksNotRun());
    each(
        json,
        "checks",
        scenario.checks(),
        (row, check) ->
            row.put("id", check.id())
                .put("meaning", check.meaning())
                .put("limit", check.limit().isEmpty() ? null : check.limit()));
    scenario.checksNotRun().forEach(json.putArray("checksNotRun")::add);
    json.putPOJO("notChecked", scenario.notChecked());
    exits(json, scenario.exits());
    scenario.claims().forEach(json.putArray("claims")::add);
    json.putPOJO("steps", scenario.steps().covered())
        .putPOJO("stepsLeftOut", scenario.steps().leftOut());
    ArrayNode runs = json.putArray("runs");
    for (CertifiedRun run : scenario.runs()) {
      GraceBudget budget = run.budget();
      ObjectNode row = runs.addObject();
      row.put("number", run.number())
          .put("folder", run.folder())
          .put("signal", seconds(run.signal()))
          .put("timeToExit", seconds(budget == null ? NEVER : budget.used()))
          .put("margin", seconds(budget == null ? NEVER : budget.margin()));
      tasks(row, run.tasks());
    }
  }

  private static void words(ObjectNode json, CertifiedScenario scenario) {
    Plan.Description words = scenario.words();
    Build build = scenario.build();
    Conclusion conclusion = new Conclusion(scenario);
    json.putPOJO("conclusions", conclusion.shown())
        .putPOJO("cautions", conclusion.cautions())
        .putPOJO("commit", build.commit())
        .putPOJO("newCommit", build.newCommit())
        .putPOJO("checkouts", scenario.checkouts())
        .putPOJO("load", words.load())
        .putPOJO("faults", words.faults())
        .put("stop", words.stop())
        .putPOJO("settings", build.settings())
        .putPOJO("allowances", scenario.terms().allowances());
  }

  /** The names are those of {@code report.json}. */
  private static void tasks(ObjectNode json, TaskCounts tasks) {
    ObjectNode counts =
        json.putObject("tasks")
            .put("submitted", tasks.submitted())
            .put("accepted", tasks.accepted());
    tasks
        .byEnding()
        .forEach(
            (ending, count) ->
                counts.put(ending == Ending.HANDED_BACK ? "handedBack" : ending.label(), count));
  }

  private static void exits(ObjectNode json, Optional<Exits> exits) {
    json.put("medianTimeToExit", seconds(exits.map(Exits::median).orElse(NEVER)))
        .put("worstTimeToExit", seconds(exits.map(Exits::worst).orElse(NEVER)))
        .put("smallestMargin", seconds(exits.map(Exits::smallestMargin).orElse(NEVER)));
  }
}
