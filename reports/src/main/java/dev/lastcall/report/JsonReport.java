package dev.lastcall.report;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.report.write.Json.each;
import static dev.lastcall.report.write.Json.seconds;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.history.History;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Provenance;
import dev.lastcall.history.StackSample;
import dev.lastcall.report.figures.Ending;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.figures.GraceBudget;
import dev.lastcall.report.figures.PoolUse;
import dev.lastcall.report.figures.ReplayNotes;
import dev.lastcall.report.figures.Tally;
import dev.lastcall.report.figures.Tested;
import dev.lastcall.report.write.Json;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Loss;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code report.json}. Times are seconds from the start of the load. */
final class JsonReport {
  static final String NAME = "report.json";
  static final int FORMAT = 1;
  private static final int MOST_STACKS = 10;

  static ObjectNode of(Figures run) {
    History history = run.history();
    Provenance provenance = history.provenance();
    ObjectNode json =
        Json.object()
            .put("format", FORMAT)
            .put("scenario", history.plan().name())
            .put("runtime", provenance.runtime())
            .put("verdict", Words.of(run.judgement().verdict()));
    tasks(json, run);
    ArrayNode lostIds = json.putArray("lostIds");
    run.judgement().lost().forEach(task -> lostIds.add(run.ledger().task(task).id()));
    each(json, "checks", run.judgement().findings(), JsonReport::check);
    json.putPOJO("notChecked", run.judgement().notChecked());
    each(json, "losses", run.judgement().losses(), JsonReport::loss);
    each(json, "pools", run.pools(), (node, use) -> pool(node, use, history));
    each(json, "faults", history.faults(), JsonReport::fault);
    timings(json.putObject("timings"), run);
    if (history.replicated()) {
      LivesJson.add(json, run);
    }
    json.putPOJO("tested", Tested.of(run));
    ReplayNotes.of(history.plan()).forEach(json.putArray("replays")::add);
    json.put("probeGap", run.probeGap()).put("cutShort", history.cutShort());
    return json.setAll(Json.object(provenance));
  }

  private static void tasks(ObjectNode json, Figures run) {
    Tally tally = run.tally();
    json.putObject("tasks")
        .put("submitted", tally.submitted())
        .put("accepted", tally.accepted())
        .put("rejected", tally.of(Ending.REJECTED))
        .put("errored", tally.of(Ending.ERRORED))
        .put("unsent", tally.of(Ending.UNSENT))
        .put("unknown", tally.of(Ending.UNKNOWN))
        .put("lost", tally.of(Ending.LOST));
    json.putObject("outcomes")
        .put("completed", tally.of(Ending.COMPLETED))
        .put("failed", tally.of(Ending.FAILED))
        .put("handedBack", tally.of(Ending.HANDED_BACK))
        .put("unfinished", tally.of(Ending.UNFINISHED));
    json.put("interrupted", run.interrupted());
    if (run.messages() != null) {
      json.putPOJO("messages", run.messages());
    }
  }

  private static void check(ObjectNode json, Finding finding) {
    json.put("id", finding.check())
        .put("verdict", Words.of(finding.verdict()))
        .put("message", finding.message())
        .put("headline", finding.headline())
        .put("fix", finding.fix());
    finding.details().forEach(json.putArray("details")::add);
    each(json, "stacks", finding.stacks().stream().limit(MOST_STACKS).toList(), JsonReport::stack);
  }

  private static void stack(ObjectNode json, StackSample stack) {
    json.put("thread", stack.thread()).put("at", seconds(stack.at()));
    stack.frames().forEach(json.putArray("frames")::add);
  }

  private static void loss(ObjectNode json, Loss loss) {
    json.put("tasks", loss.tasks().size()).put("how", loss.how()).put("fix", loss.fix());
  }

  private static void pool(ObjectNode json, PoolUse use, History history) {
    Pool pool = use.pool();
    if (history.replicated()) {
      json.put("replica", use.life() + 1);
    }
    json.put("name", pool.name())
        .put("kind", Words.of(pool.kind()))
        .put("ranTasks", use.ranTasks())
        .put("coreSize", bound(pool.coreSize()))
        .put("maxSize", bound(pool.maxSize()))
        .put("queueCapacity", bound(pool.queueCapacity()))
        .put("policy", pool.policy())
        .put("shutdown", seconds(pool.shutdown()))
        .put("shutdownNow", seconds(pool.shutdownNow()))
        .put("terminated", seconds(pool.terminated()))
        .put("interrupted", use.interrupted());
    ObjectNode jobs = json.putObject("jobs");
    use.fates().forEach((fate, count) -> jobs.put(Words.of(fate), count));
  }

  private static @Nullable Integer bound(int size) {
    return size == Pool.UNBOUNDED ? null : size;
  }

  private static void fault(ObjectNode json, AppliedFault fault) {
    json.put("target", fault.target())
        .put("effect", fault.effect())
        .put("planned", seconds(fault.planned()))
        .put("began", seconds(fault.began()))
        .put("ended", seconds(fault.ended()))
        .put("touched", fault.touched());
  }

  private static void timings(ObjectNode json, Figures run) {
    History history = run.history();
    Optional<GraceBudget> budget = run.budget();
    LivesJson.stop(json, history.lives().get(budget.map(GraceBudget::life).orElse(0)))
        .put("restarted", seconds(history.restarted()))
        .put("ended", seconds(history.timeOf(Mark.Kind.ENDED)))
        .put("grace", seconds(budget.map(GraceBudget::grace).orElse(NEVER)))
        .put("margin", seconds(budget.map(GraceBudget::margin).orElse(NEVER)));
    each(
        json,
        "budget",
        budget.map(GraceBudget::steps).orElse(List.of()),
        (node, step) -> node.put("step", step.name()).put("seconds", seconds(step.length())));
  }
}
