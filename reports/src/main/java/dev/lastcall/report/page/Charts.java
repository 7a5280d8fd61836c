package dev.lastcall.report.page;

import static dev.lastcall.history.Micros.NEVER;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.check.Backlog;
import dev.lastcall.history.Answer;
import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Life;
import dev.lastcall.history.Occupancy;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Span;
import dev.lastcall.history.Task;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.figures.PoolUse;
import dev.lastcall.report.write.Text;
import dev.lastcall.scenario.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The charts on the time axis. */
final class Charts {
  private static final int MOST_POOLS = 4;
  private static final long SECOND = 1_000_000;

  private final Figures run;
  private final History history;
  private final Bins fine;
  private final Bins coarse;

  private Charts(Figures run) {
    this.run = run;
    history = run.history();
    fine = Bins.covering(run.end(), 2000);
    coarse = Bins.covering(run.end(), 250);
  }

  static List<ObjectNode> of(Figures run) {
    Charts charts = new Charts(run);
    List<List<PoolUse>> pools =
        charts.alike().stream()
            .sorted(
                Comparator.comparingInt(
                    same -> -same.stream().mapToInt(use -> use.jobs().size()).sum()))
            .limit(MOST_POOLS)
            .toList();
    List<Chart> all = new ArrayList<>(List.of(charts.rates()));
    for (int workload = 0; workload < run.history().plan().workloads().size(); workload++) {
      all.add(charts.backlog(workload));
    }
    pools.forEach(pool -> all.add(charts.workers(pool)));
    all.add(charts.latency());
    pools.forEach(pool -> all.add(charts.jobTimes(pool)));
    return all.stream().map(Chart::json).toList();
  }

  /** The replicas' pools of one name share their charts. */
  private Collection<List<PoolUse>> alike() {
    return history.replicated()
        ? run.taskPools().stream()
            .collect(
                Collectors.groupingBy(
                    use -> use.pool().name(), LinkedHashMap::new, Collectors.toList()))
            .values()
        : run.taskPools().stream().map(List::of).toList();
  }

  private Chart rates() {
    Chart chart = new Chart("Tasks a second", Chart.Kind.RATE, fine);
    List<Plan.Replayed> replays =
        history.plan().workloads().stream().flatMap(load -> load.replays().stream()).toList();
    if (!replays.isEmpty()) {
      boolean asRecorded =
          replays.stream().allMatch(replay -> replay.scale() == 1 && replay.speed() == 1);
      chart.line(
          asRecorded ? "recorded" : "recorded, as scaled and compressed",
          "backdrop",
          recorded(replays));
    }
    chart
        .line("offered", "offered", rate(history.tasks().stream().mapToLong(Task::dispatched)))
        .line("accepted", "first", answers(Set.of(Answer.ACCEPTED)))
        .line("rejected", "second", answers(Set.of(Answer.REJECTED)))
        .line(
            "completed",
            "third",
            rate(IntStream.range(0, history.tasks().size()).mapToLong(this::completed)));
    double[] other = answers(EnumSet.complementOf(EnumSet.of(Answer.ACCEPTED, Answer.REJECTED)));
    return Arrays.stream(other).sum() == 0
        ? chart
        : chart.line("errored, unsent or unknown", "fourth", other);
  }

  private double[] answers(Set<Answer> answers) {
    return rate(
        history.tasks().stream()
            .filter(task -> answers.contains(task.answer()))
            .mapToLong(Task::answered));
  }

  private double[] rate(LongStream times) {
    return Rates.of(fine.counts(times), fine.width());
  }

  /** Outcomes are read in batches, so the end of a completed task's job dates it better. */
  private long completed(int task) {
    Ledger ledger = run.ledger();
    if (ledger.state(task) != State.COMPLETED) {
      return NEVER;
    }
    long seen = ledger.finished(task);
    if (ledger.outcomes(task).get(0).state() == State.HANDED_BACK) {
      return seen;
    }
    long ended =
        run.parts().stream()
            .filter(part -> part.own(task) != Task.NONE)
            .flatMap(part -> part.roles().work(part.own(task)).stream())
            .filter(PoolUse::ranWhole)
            .mapToLong(Job::ended)
            .max()
            .orElse(NEVER);
    return Math.min(seen, ended);
  }

  /** Spreads each recorded second over the bins that it overlaps. */
  private double[] recorded(List<Plan.Replayed> replays) {
    double[] rates = new double[fine.count()];
    for (Plan.Replayed replay : replays) {
      for (int second = 0; second < replay.recorded().size(); second++) {
        long from = replay.at() + second * SECOND;
        double requests = replay.recorded().get(second) * replay.scale();
        for (long bin = Math.max(0, from / fine.width());
            bin < rates.length && bin * fine.width() < from + SECOND;
            bin++) {
          long overlap =
              Math.min(from + SECOND, (bin + 1) * fine.width())
                  - Math.max(from, bin * fine.width());
          rates[(int) bin] += requests * Math.max(0, overlap) / fine.width();
        }
      }
    }
    return rates;
  }

  private Chart backlog(int workload) {
    List<Plan.Load> loads = history.plan().workloads();
    Plan.Load load = loads.get(workload);
    List<Backlog> ofEach =
        run.parts().stream()
            .filter(part -> part.life() != Life.UNKNOWN)
            .filter(part -> part.life() == 0 || !part.history().tasks().isEmpty())
            .map(part -> part.backlogs().get(workload))
            .toList();
    String title = loads.size() == 1 ? "Backlog" : "Backlog of " + Text.line(load.name());
    String label =
        ofEach.stream().allMatch(Backlog::exact)
            ? "running and waiting"
            : "accepted and unfinished, at least";
    return level(
        title,
        label,
        ofEach.stream().<LongBinaryOperator>map(it -> it::peak).toList(),
        "capacity ",
        load.expect().capacity());
  }

  private Chart workers(List<PoolUse> same) {
    List<LongBinaryOperator> running =
        same.stream()
            .<LongBinaryOperator>map(use -> Occupancy.of(use.runs(run.endOf(use.life())))::peak)
            .toList();
    int[] sizes = same.stream().mapToInt(use -> use.pool().maxSize()).distinct().toArray();
    Integer most = sizes.length > 1 || sizes[0] == Pool.UNBOUNDED ? null : sizes[0];
    return level("Workers of " + name(same), "active", running, "maximum ", most);
  }

  /** Draws the highest of the replicas' levels, since a limit is for each. */
  private Chart level(
      String title,
      String label,
      List<LongBinaryOperator> ofEach,
      String bound,
      @Nullable Integer limit) {
    LongBinaryOperator highest =
        ofEach.stream()
            .reduce(
                (one, other) ->
                    (from, to) -> Math.max(one.applyAsLong(from, to), other.applyAsLong(from, to)))
            .orElse((from, to) -> 0);
    double[] peaks =
        each(bin -> (double) highest.applyAsLong(fine.start(bin), fine.start(bin + 1) - 1));
    String whose = history.replicated() ? ", in the fullest replica" : "";
    Chart chart = new Chart(title + whose, Chart.Kind.LEVEL, fine).line(label, "level", peaks);
    return limit == null ? chart : chart.line(bound + limit, "limit", each(bin -> limit));
  }

  private Chart latency() {
    Bins.Spread answers =
        coarse.spread(
            history.tasks().stream()
                .filter(task -> task.status() != 0)
                .map(task -> new Span(task.due(), task.answered())));
    return new Chart("Answer latency", Chart.Kind.TIME, coarse)
        .line("median", "first", answers.median())
        .line("worst", "second", answers.worst());
  }

  private Chart jobTimes(List<PoolUse> same) {
    Bins.Spread waits =
        coarse.spread(same.stream().flatMap(use -> use.waits(run.endOf(use.life()))));
    Bins.Spread runs = coarse.spread(same.stream().flatMap(use -> use.runs(run.endOf(use.life()))));
    return new Chart("Jobs of " + name(same), Chart.Kind.TIME, coarse)
        .line("queue wait, median", "first", waits.median())
        .line("queue wait, worst", "second", waits.worst())
        .line("run time, median", "third", runs.median())
        .line("run time, worst", "fourth", runs.worst());
  }

  private double[] each(IntToDoubleFunction valueOfBin) {
    return IntStream.range(0, fine.count()).mapToDouble(valueOfBin).toArray();
  }

  private static String name(List<PoolUse> same) {
    return "\"" + Text.line(same.get(0).pool().name()) + "\"";
  }
}
