package dev.lastcall.engine.certify;

import static java.util.Objects.requireNonNull;

import dev.lastcall.check.Judge;
import dev.lastcall.history.History;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Provenance;
import dev.lastcall.report.HistoryFile;
import dev.lastcall.report.certificate.Certificate;
import dev.lastcall.report.certificate.CertifiedReplicas;
import dev.lastcall.report.certificate.CertifiedRun;
import dev.lastcall.report.certificate.CertifiedScenario;
import dev.lastcall.report.write.Links;
import dev.lastcall.report.write.Text;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Judges shards' saved histories afresh, and issues the certificate if they earn it. */
final class Assessment {
  private final List<Shard> shards;
  private final Shard first;
  private final Path out;
  private final Agreement agree = new Agreement();
  private final Objections objections = new Objections();
  private final Map<String, Provenance> provenances = new HashMap<>();
  private final Map<String, HandOffs> handOffs = new HashMap<>();
  private final Map<String, Plan> plans = new HashMap<>();
  private final Map<String, CertifiedReplicas> replicas = new HashMap<>();
  private final List<CertifiedScenario> scenarios;

  /** Reads and judges every run, and writes nothing. */
  Assessment(List<Shard> shards, Path out) {
    this.shards = shards;
    this.first = shards.get(0);
    this.out = out;
    scenarios = first.series().stream().map(this::assess).toList();
  }

  Certification conclude() {
    if (objections.verdict() != Verdict.PASS) {
      return new Certification(objections.verdict(), objections.message(), null);
    }
    int timed = scenarios.stream().mapToInt(it -> it.runs().size()).sum();
    int aimed = scenarios.stream().mapToInt(it -> it.steps().covered().size()).sum();
    String runs =
        Words.count(timed, "run") + (aimed == 0 ? "" : " and " + Words.count(aimed, "aimed run"));
    CertifyOptions options = first.options();
    if (shards.size() < options.shards()) {
      String message =
          """
          PASS shard %s: %s passed
            Give every shard's folder to `lastcall certify --merge` for the certificate.
          """
              .formatted(first.label(), runs);
      return new Certification(Verdict.PASS, message, null);
    }
    Provenance any = provenance(first.series().get(0));
    Certificate certificate =
        new Certificate(
            any.version(),
            any.runtime(),
            Instant.now().truncatedTo(ChronoUnit.SECONDS),
            options.seed(),
            options.runs(),
            scenarios);
    certificate.write(out);
    Path page = out.resolve(Certificate.PAGE);
    String exits =
        certificate
            .exits()
            .map(it -> it.describe())
            .orElse("No scenario has a stop, so shutdown was not tested.");
    String unchecked =
        String.join(", ", certificate.notChecked())
            + scenarios.stream()
                .flatMap(it -> it.steps().leftOut().stream())
                .distinct()
                .map(why -> "\n  steps not tried: " + Text.line(why))
                .collect(Collectors.joining());
    String message =
        """
        CERTIFIED: %s passed on the %s runtime, with seed %s
          %s
          not checked: %s
          %s
        """
            .formatted(runs, Text.line(any.runtime()), options.seed(), exits, unchecked, page);
    return new Certification(Verdict.PASS, message, page);
  }

  private CertifiedScenario assess(RunSeries series) {
    List<CertifiedRun> runs = new ArrayList<>();
    for (int run = 1; run <= first.options().runs(); run++) {
      for (Shard shard : shards) {
        if (shard.owns(run)) {
          runs.add(assess(series, run, series.folder(shard.folder(), run)));
        }
      }
    }
    Provenance provenance = provenance(series);
    SignalWindow window = series.window();
    return new CertifiedScenario(
        series.name(),
        series.hash(provenance),
        provenance.artifact(),
        provenance.digest(),
        replicas.get(series.name()),
        window == null ? null : window.span(),
        window == null ? List.of() : window.bounds(),
        runs,
        new StepAssessment(shards, out, agree, objections)
            .of(series, requireNonNull(plans.get(series.name())), handOffs(series)));
  }

  private CertifiedRun assess(RunSeries series, int number, Path folder) {
    History history = HistoryFile.read(folder);
    requirePlanned(series, number, history.plan(), folder);
    Provenance provenance = history.provenance();
    provenances.put(series.name(), provenance);
    String name = '"' + series.name() + '"';
    agree.onBuild(series, provenance, folder);
    plans.put(series.name(), history.plan());
    handOffs(series).add(history);
    agree.on("scenario " + name, series.hash(provenance), folder);
    Plan.Ending stop = history.plan().stop();
    // A manifest sets the grace, and is not part of the scenario's hash.
    agree.on("the grace of " + name, stop == null ? "none" : Words.time(stop.grace()), folder);
    // `lastcall check` can put other promises into a saved run.
    agree.on("the promises of " + name, history.plan().workloads(), folder);
    CertifiedReplicas ran = CertifiedReplicas.of(history);
    if (ran != null) {
      replicas.put(series.name(), ran);
      agree.on("the replicas of " + name, ran.count(), folder);
      if (ran.rollout() != null) {
        agree.on("the new artifact of " + name, ran.rollout().digest(), folder);
      }
    }
    Judgement judgement = Judge.judge(history);
    CertifiedRun run = CertifiedRun.of(number, Links.relative(out, folder), history, judgement);
    objections.add(series, run, folder, judgement, provenance.repeat());
    return run;
  }

  private static void requirePlanned(RunSeries series, int number, Plan plan, Path folder) {
    Plan.Ending stop = plan.stop();
    boolean onTime =
        series.signal(number).map(at -> stop != null && at.equals(stop.at())).orElse(true);
    if (!plan.name().equals(series.name()) || !onTime) {
      throw Shard.notAsPlanned(folder);
    }
  }

  private HandOffs handOffs(RunSeries series) {
    return handOffs.computeIfAbsent(series.name(), first -> new HandOffs());
  }

  private Provenance provenance(RunSeries series) {
    return requireNonNull(provenances.get(series.name()));
  }
}
