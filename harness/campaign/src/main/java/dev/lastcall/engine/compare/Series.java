package dev.lastcall.engine.compare;

import dev.lastcall.check.Judge;
import dev.lastcall.history.History;
import dev.lastcall.history.Life;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Sight;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.write.Text;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Stop;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One scenario's runs on one side of a comparison. */
final class Series {
  final List<MeasuredRun> runs = new ArrayList<>();

  /** What some run was able to see. A side that sees less would look better. */
  final Set<String> sights = new LinkedHashSet<>();

  /** What a rollout's new replicas ran. */
  String replacement = "";

  /** Those of the first run that was neither aimed nor cut short, if there is one. */
  @Nullable Conditions conditions;

  private @Nullable Path first;
  private String digest = "";

  void add(Path folder, boolean aimed, History history) {
    Figures run = Figures.of(history, Judge.judge(history));
    runs.add(MeasuredRun.of(String.valueOf(folder.getFileName()), aimed, run));
    if (history.cutShort() != null) {
      return;
    }
    if (first == null) {
      first = folder;
      digest = history.provenance().digest();
    }
    requireAlike(digest.equals(history.provenance().digest()), folder, history);
    if (aimed) {
      return;
    }
    noteSights(history);
    int last = history.lives().size() - 1;
    replacement = history.isReplacement(last) ? history.lives().get(last).artifact() : replacement;
    Conditions own = new Conditions(run);
    if (conditions == null) {
      conditions = own;
    } else {
      requireAlike(conditions.isRepeatedBy(own), folder, history);
    }
  }

  Stream<MeasuredRun> sample() {
    return runs.stream().filter(MeasuredRun::sampled);
  }

  boolean hasAimedRuns() {
    return runs.stream().anyMatch(MeasuredRun::aimed);
  }

  private void requireAlike(boolean alike, Path folder, History history) {
    if (!alike) {
      throw new SetupException(
          Text.line(
              "%s and %s are both runs of \"%s\", but of different builds, scenarios or runtimes."
                      .formatted(first, folder, history.plan().name())
                  + " Name a folder that holds only one of them."));
    }
  }

  private void noteSights(History history) {
    if (history.lives().stream()
        .map(Life::probe)
        .anyMatch(probe -> probe.gap() == null || !probe.pools().isEmpty())) {
      sights.add("inside the JVM, with the probe");
    }
    Plan.Ending stop = history.plan().stop();
    if (stop == null || stop.restart() != Stop.Restart.NEVER) {
      sights.add("whether handed-back work is resumed");
    }
    for (Plan.Load load : history.plan().workloads()) {
      Sight sight = load.sight();
      if (!sight.byReply()) {
        sights.add("what became of a task after its reply");
      }
      if (sight.repeats() || sight.once()) {
        sights.add("a task that is done twice");
      }
    }
  }
}
