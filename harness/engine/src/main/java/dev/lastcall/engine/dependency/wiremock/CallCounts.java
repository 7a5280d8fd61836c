package dev.lastcall.engine.dependency.wiremock;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.history.Sighting;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the tasks that called one of a stub's endpoints less or more often than their trial task.
 */
final class CallCounts {
  private static final int MOST_ENDPOINTS = 32;
  private static final int MOST_DELETED = 10_000;
  private static final int TASKS_TIMED = 32;
  private static final Pattern NUMBER = Pattern.compile("(?=.*\\d)[\\p{XDigit}-]+");

  private record Endpoint(int workload, String name) {}

  /** The calls to an endpoint: how many each task made, and when the first tasks last made one. */
  private final class Calls {
    final int trial;
    final boolean hasBody;
    final int[] byTask = new int[ids.size()];
    final Map<Integer, Long> timed = new HashMap<>();

    Calls(int trial, boolean hasBody) {
      this.hasBody = hasBody;
      this.trial = trial;
    }
  }

  private final String dependency;
  private final TaskIds ids;
  private final Map<Endpoint, Calls> endpoints = new LinkedHashMap<>();

  /** When each task's upload was deleted again. */
  private final Map<Integer, Long> deleted = new TreeMap<>();

  CallCounts(String dependency, TaskIds ids) {
    this.dependency = dependency;
    this.ids = ids;
  }

  void offer(StubObserver.Timed timed) {
    StubCall call = timed.call();
    String path = withoutIds(call.url()) + " on " + dependency;
    for (int task : timed.tasks()) {
      Endpoint endpoint = new Endpoint(ids.workload(task), call.method() + " " + path);
      if (ids.isTrial(task) && endpoints.size() < MOST_ENDPOINTS) {
        endpoints.computeIfAbsent(endpoint, first -> new Calls(task, !call.body().isEmpty()));
      }
      if (call.method().equals("DELETE")
          && deleted.size() < MOST_DELETED
          && endpoints.containsKey(new Endpoint(endpoint.workload, "PUT " + path))) {
        deleted.putIfAbsent(task, timed.receivedNanos());
      }
      Calls calls = endpoints.get(endpoint);
      if (calls != null && !(calls.hasBody && call.body().isEmpty())) {
        calls.byTask[task]++;
        if (!ids.isTrial(task)
            && (calls.timed.size() < TASKS_TIMED || calls.timed.containsKey(task))) {
          calls.timed.put(task, timed.receivedNanos());
        }
      }
    }
  }

  /** The calls that these tasks left out, and the times of some that were made. */
  Stream<Sighting> sightings(BitSet tasks, RunClock clock, long now) {
    Stream.Builder<Sighting> seen = Stream.builder();
    // A trial task that deletes its upload shows that this is a part of the work.
    Set<Integer> tidy =
        deleted.entrySet().stream()
            .filter(it -> clock.at(it.getValue()) < 0)
            .map(it -> ids.workload(it.getKey()))
            .collect(Collectors.toSet());
    deleted.forEach(
        (task, at) -> {
          if (!tidy.contains(ids.workload(task))) {
            seen.add(new Sighting(task, Sighting.Kind.GONE, clock.at(at), dependency));
          }
        });
    endpoints.forEach(
        (endpoint, calls) -> {
          calls.timed.forEach(
              (task, at) ->
                  seen.add(new Sighting(task, Sighting.Kind.CALL, clock.at(at), endpoint.name)));
          tasks.stream()
              .filter(task -> ids.workload(task) == endpoint.workload)
              .filter(task -> calls.byTask[task] < calls.byTask[calls.trial])
              .forEach(
                  task -> seen.add(new Sighting(task, Sighting.Kind.NO_CALL, now, endpoint.name)));
          tasks.stream()
              .filter(task -> calls.byTask[task] > calls.byTask[calls.trial])
              .limit(1)
              .forEach(
                  task ->
                      seen.add(new Sighting(task, Sighting.Kind.MORE_CALLS, now, endpoint.name)));
        });
    return seen.build();
  }

  private String withoutIds(String url) {
    return Stream.of(url.split("\\?", 2)[0].split("/", -1))
        .map(part -> NUMBER.matcher(part).matches() || ids.within(part).count() > 0 ? "*" : part)
        .collect(Collectors.joining("/"));
  }
}
