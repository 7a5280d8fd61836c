package dev.lastcall.report;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.report.write.Json.seconds;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.history.Exit;
import dev.lastcall.history.Life;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.figures.GraceBudget;
import dev.lastcall.report.figures.ReplicaFigures;
import dev.lastcall.report.write.Json;

/** The replicas in {@code report.json}. */
final class LivesJson {
  private LivesJson() {}

  static void add(ObjectNode json, Figures run) {
    Json.each(json, "lives", run.replicas(), (node, replica) -> life(node, replica, run));
  }

  private static void life(ObjectNode json, ReplicaFigures replica, Figures run) {
    Life life = replica.life();
    GraceBudget budget = replica.budget();
    json.put("replica", replica.index() + 1)
        .put("name", replica.name())
        .put("replacement", run.history().isReplacement(replica.index()))
        .put("digest", life.artifact())
        .put("started", seconds(life.started()))
        .put("ready", seconds(life.ready()));
    stop(json, life)
        .put("margin", seconds(budget == null ? NEVER : budget.margin()))
        .putPOJO("tasks", replica.tasks())
        .put("probeGap", life.probe().gap());
  }

  static ObjectNode stop(ObjectNode json, Life life) {
    Exit exit = life.exit();
    return json.put("terminating", seconds(life.terminating()))
        .put("signal", seconds(life.signal()))
        .put("killed", seconds(life.killed()))
        .put("exit", seconds(exit == null ? NEVER : exit.at()))
        .put("exitCode", exit == null ? null : exit.code());
  }
}
