package dev.lastcall.engine.certify;

import dev.lastcall.check.Judge;
import dev.lastcall.history.History;
import dev.lastcall.history.Hold;
import dev.lastcall.history.Plan;
import dev.lastcall.report.HistoryFile;
import dev.lastcall.report.certificate.CertifiedSteps;
import dev.lastcall.report.write.Links;
import dev.lastcall.scenario.Aim;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Judges the shards' aimed runs afresh. */
record StepAssessment(List<Shard> shards, Path out, Agreement agree, Objections objections) {
  /** The plan is that of any of the scenario's timed runs. */
  CertifiedSteps of(RunSeries series, Plan timed, HandOffs handOffs) {
    if (timed.stop() == null) {
      return CertifiedSteps.NONE;
    }
    if (!shards.get(0).options().aimed()) {
      return new CertifiedSteps(List.of(), List.of("all of them: aiming was turned off"));
    }
    Set<AimedRun> learnt = new LinkedHashSet<>();
    Set<String> leftOut = new LinkedHashSet<>();
    for (Shard shard : shards) {
      learnt.addAll(shard.aimed(series).runs());
      leftOut.addAll(shard.aimed(series).leftOut());
    }
    leftOut.addAll(handOffs.beyond(learnt));
    List<CertifiedSteps.Covered> covered = new ArrayList<>();
    for (AimedRun run : learnt) {
      shards.stream()
          .filter(shard -> shard.aimed(series).of(shard.options()).contains(run))
          .findFirst()
          .ifPresentOrElse(
              shard ->
                  covered.add(
                      assess(series, timed, run, run.folder(shard.folder(), series.name()))),
              () -> leftOut.add(run.spelled() + ": the shard that was to try it did not see it"));
    }
    return new CertifiedSteps(covered, List.copyOf(leftOut));
  }

  private CertifiedSteps.Covered assess(RunSeries series, Plan timed, AimedRun run, Path folder) {
    History history = HistoryFile.read(folder);
    Hold hold = history.hold();
    if (hold == null
        || !hold.aim().calm()
        || !hold.aim().step().equals(run.step())
        || !isCalmFormOf(timed, run, history.plan())) {
      throw Shard.notAsPlanned(folder);
    }
    agree.onBuild(series, history.provenance(), folder);
    objections.add(
        series.name() + " aimed at " + run.spelled(),
        folder,
        Judge.judge(history),
        history.provenance().repeat());
    return new CertifiedSteps.Covered(
        run.spelled(), hold.where("a task"), Links.relative(out, folder));
  }

  /** `lastcall check` can put other promises into a saved run. */
  private static boolean isCalmFormOf(Plan timed, AimedRun run, Plan aimed) {
    Plan.Load own = aimed.workloads().get(0);
    return aimed.name().equals(timed.name())
        && (run.workload() == null || run.workload().equals(own.name()))
        && timed.workloads().stream()
            .anyMatch(
                it -> it.name().equals(own.name()) && Aim.calm(it.expect()).equals(own.expect()));
  }
}
