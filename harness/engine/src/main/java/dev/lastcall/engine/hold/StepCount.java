package dev.lastcall.engine.hold;

import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * Works out the steps that every task takes, from tasks that were sent one at a time. Connecting,
 * preparing a statement and polling add round trips to some tasks, so the least count holds.
 *
 * @param tasks what each did
 * @param idle the traffic while there was no task
 * @param earlier the traffic before these tasks
 */
public record StepCount(
    Scenario scenario, List<Seen> tasks, List<Gate.Passed> idle, List<Gate.Passed> earlier) {
  private static final int MOST_OF_A_KIND = 12;

  /** What happened while one task was the only one. */
  public record Seen(int handOffs, List<Gate.Passed> traffic) {
    private long count(String dependency, Step.Kind kind, boolean named) {
      return traffic.stream().filter(new Gate.Passed(dependency, kind, named)::equals).count();
    }
  }

  public Steps steps() {
    Steps steps = new Steps(new ArrayList<>(), new ArrayList<>());
    long handOffs = least(Seen::handOffs);
    add(steps, Step.SUBMIT, handOffs, "hand-offs");
    if (handOffs == 0) {
      steps
          .leftOut()
          .add(
              scenario.target().probe()
                  ? "hand-offs: the probe saw none to a pool, a thread or a blocking queue of a JVM"
                  : "hand-offs to a pool: target.probe is false");
    }
    scenario
        .dependencies()
        .forEach(
            (name, dependency) -> {
              if (dependency instanceof ComposeService) {
                steps
                    .leftOut()
                    .add("calls to " + name + ": a Compose service's traffic cannot be held");
              } else {
                addCalls(steps, name, dependency.carrier() != null);
              }
            });
    return steps;
  }

  private void addCalls(Steps steps, String name, boolean broker) {
    boolean named = any(it -> it.named() && it.dependency().equals(name));
    long all = least(task -> task.count(name, Step.Kind.CALL, false));
    if (!named && idle.stream().anyMatch(it -> it.dependency().equals(name))) {
      steps
          .leftOut()
          .add(
              "calls to "
                  + name
                  + ": none shows a task's id, and the target also calls it while it has no task");
      return;
    }
    long calls = least(task -> task.count(name, Step.Kind.CALL, named));
    long replies = least(task -> task.count(name, Step.Kind.REPLY, named));
    add(steps, Step.call(name), calls, "calls to " + name);
    add(steps, Step.reply(name), replies, "replies from " + name);
    if (any(it -> it.kind() == Step.Kind.ACK && it.dependency().equals(name))) {
      steps.found().add(Step.ack(name));
    }
    if (!broker && all > Math.max(calls, replies)) {
      steps
          .leftOut()
          .add("calls to " + name + " that show no task's id and are in no transaction that does");
    }
    if (tasks.stream().anyMatch(task -> task.count(name, Step.Kind.CALL, true) > calls)) {
      steps.leftOut().add("calls to " + name + " that only some tasks make");
    }
  }

  private boolean any(Predicate<Gate.Passed> wanted) {
    return earlier.stream().anyMatch(wanted)
        || tasks.stream().flatMap(it -> it.traffic().stream()).anyMatch(wanted);
  }

  private long least(ToLongFunction<Seen> count) {
    return tasks.stream().mapToLong(count).min().orElse(0);
  }

  private static void add(Steps steps, Step first, long count, String what) {
    for (int nth = 1; nth <= Math.min(count, MOST_OF_A_KIND); nth++) {
      steps.found().add(first.nth(nth));
    }
    if (count > MOST_OF_A_KIND) {
      steps.leftOut().add(what + " after the first " + MOST_OF_A_KIND + " of " + count);
    }
  }
}
