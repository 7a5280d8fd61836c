package dev.lastcall.engine.certify;

import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Life;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Step;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The most hand-offs that any task made in a scenario's timed runs, which a few calm tasks can
 * miss.
 */
final class HandOffs {
  /** By workload, as an {@link AimedRun} names it. */
  private final Map<@Nullable String, Integer> most = new LinkedHashMap<>();

  void add(History history) {
    List<Plan.Load> workloads = history.plan().workloads();
    for (Life life : history.lives()) {
      int[] counts = new int[history.tasks().size()];
      for (Job job : life.probe().jobs()) {
        if (job.task() != Task.NONE) {
          String name =
              workloads.size() == 1
                  ? null
                  : workloads.get(history.tasks().get(job.task()).workload()).name();
          most.merge(name, ++counts[job.task()], Math::max);
        }
      }
    }
  }

  /** A line for each workload whose tasks made more than were aimed at. */
  List<String> beyond(Collection<AimedRun> aimed) {
    return most.entrySet().stream()
        .flatMap(
            each ->
                IntStream.rangeClosed(1, each.getValue())
                    .mapToObj(nth -> new AimedRun(each.getKey(), Step.SUBMIT.nth(nth)))
                    .filter(run -> !aimed.contains(run))
                    .limit(1))
        .map(
            run ->
                "hand-offs that only some tasks make. To try one: lastcall run --aim "
                    + run.spelled())
        .toList();
  }
}
