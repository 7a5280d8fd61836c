package dev.lastcall.engine.dependency.wiremock;

import static dev.lastcall.history.Micros.micros;
import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.outcome.Sources;
import dev.lastcall.history.Call;
import dev.lastcall.history.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Ties downstream calls to tasks, for the workloads that promise to pass a header on. */
final class ContextCalls {
  /** The trial tasks' calls are among the first. */
  private static final int LEARNED_FROM = 1_000;

  private final String dependency;
  private final Sources sources;
  private final TaskIds ids;
  private final List<Integer> workloads;
  private final List<Seen> seen = new ArrayList<>();

  private record Seen(StubCall call, int workload, String value) {}

  ContextCalls(String dependency, Sources sources) {
    this.dependency = dependency;
    this.sources = sources;
    ids = sources.ids();
    workloads =
        IntStream.range(0, sources.scenario().workloads().size())
            .filter(w -> header(w) != null)
            .boxed()
            .toList();
  }

  void offer(StubCall call) {
    for (int workload : workloads) {

      String value = call.headers().getOrDefault(header(workload), "");
      seen.add(new Seen(call, workload, value));
    }
  }

  /** The calls for the first so many tasks. Ids are matched late, as a reply can follow a call. */
  List<Call> calls(int tasks, RunClock clock) {
    List<Call> calls = new ArrayList<>();
    Map<Integer, CallIds> readers = new HashMap<>();
    for (Seen call : seen) {
      CallIds reader = readers.computeIfAbsent(call.workload, this::reader);
      int[] about =
          reader
              .in(call.call)
              .flatMap(List::stream)
              .mapToInt(id -> ids.find(id, call.workload))
              .distinct()
              .filter(t -> t != Task.NONE)
              .toArray();
      // A call about several tasks has no one context that it ought to carry.
      long at = micros(Duration.between(clock.origin(), call.call.received()));
      if (about.length == 0
          && at >= 0
          && call.workload == workloads.get(0)
          && call.call.tasks(ids).findAny().isEmpty()) {
        calls.add(new Call(dependency, at, Task.NONE, Call.MISSING));
      } else if (about.length == 1 && about[0] < tasks) {
        calls.add(new Call(dependency, at, about[0], owner(call, about[0], tasks)));
      }
    }
    return calls;
  }

  private CallIds reader(int workload) {
    CallIds reader = new CallIds(ids, workload, null);
    reader.learn(() -> seen.stream().limit(LEARNED_FROM).map(Seen::call).toList());

    return reader;
  }

  private int owner(Seen call, int task, int tasks) {
    if (call.value.isBlank()) {
      return Call.MISSING;
    }
    String name = requireNonNull(header(call.workload));
    Map<String, String> sent =
        sources
            .driver()
            .transport(call.workload)
            .headers(sources.driver().valuesOf(task, ids.of(task)));
    if (call.value.equals(sent.get(name))) {
      return task;
    }
    return ids.within(call.value)
        .filter(t -> t != task && t < tasks)
        .findFirst()
        .orElse(Call.FOREIGN);
  }

  private @Nullable String header(int workload) {
    return sources.scenario().workloads().get(workload).expect().context();
  }
}
