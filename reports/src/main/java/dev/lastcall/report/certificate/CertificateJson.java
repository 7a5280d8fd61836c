package dev.lastcall.report.certificate;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.report.write.Json.each;
import static dev.lastcall.report.write.Json.seconds;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.history.Span;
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
    certificate.limits().forEach(json.putArray("limits")::add);
    each(json, "scenarios", certificate.scenarios(), CertificateJson::scenario);
    return json;
  }

  private static void scenario(ObjectNode json, CertifiedScenario scenario) {
    json.put("name", scenario.name())
        .put("scenarioHash", scenario.hash())
        .put("artifact", scenario.artifact())
        .put("digest", scenario.digest());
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
    scenario.checksNotRun().forEach(json.putArray("checksNotRun")::add);
    json.putPOJO("notChecked", scenario.notChecked());
    exits(json, scenario.exits());
    scenario.claims().forEach(json.putArray("claims")::add);
    ArrayNode runs = json.putArray("runs");
    for (CertifiedRun run : scenario.runs()) {
      GraceBudget budget = run.budget();
      runs.addObject()
          .put("number", run.number())
          .put("folder", run.folder())
          .put("signal", seconds(run.signal()))
          .put("timeToExit", seconds(budget == null ? NEVER : budget.used()))
          .put("margin", seconds(budget == null ? NEVER : budget.margin()));
    }
  }

  private static void exits(ObjectNode json, Optional<Exits> exits) {
    json.put("medianTimeToExit", seconds(exits.map(Exits::median).orElse(NEVER)))
        .put("worstTimeToExit", seconds(exits.map(Exits::worst).orElse(NEVER)))
        .put("smallestMargin", seconds(exits.map(Exits::smallestMargin).orElse(NEVER)));
  }
}
