package dev.lastcall.engine.run;

import dev.lastcall.scenario.Rollout;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * Every replica that a run may need. The first starts alone and takes the set-up and the trial
 * tasks, so that no two migrate a database at once.
 *
 * @param all in the order in which they are started
 */
record ReplicaSet(List<Replica> all, ConsumerNames consumers) {

  /** Returns once those that take the load are ready, and their replacements can be started. */
  static ReplicaSet around(RunParts first, long readyNanos) throws InterruptedException {
    Scenario scenario = first.scenario;
    ConsumerNames consumers = new ConsumerNames(first);
    // A pull or a build must not happen under load, and this thread must stay free to hear Ctrl-C.
    ReplicaSet set =
        new ReplicaSet(first.threads.fetch("replicas", () -> prepare(first, consumers)), consumers);
    set.all.get(0).wasReadyAt(readyNanos);
    first.threads.perform("replicas", consumers::refresh);
    List<BooleanSupplier> starts = new ArrayList<>();
    for (Replica other : set.old().subList(1, scenario.replicas())) {
      starts.add(first.threads.start("replica", other::start));
      if (consumers.any()) {
        first.threads.await(starts.get(starts.size() - 1));
      }
    }
    first.threads.await(() -> starts.stream().allMatch(BooleanSupplier::getAsBoolean));
    return set;
  }

  private static List<Replica> prepare(RunParts first, ConsumerNames consumers) {
    Scenario scenario = first.scenario;
    Rollout rollout = scenario.rollout();
    List<Target> specs =
        new ArrayList<>(Collections.nCopies(scenario.replicas(), scenario.target()));
    if (rollout != null) {
      specs.addAll(Collections.nCopies(scenario.replicas(), rollout.applyTo(scenario.target())));
    }
    return IntStream.range(0, specs.size())
        .mapToObj(
            life ->
                new Replica(
                    life,
                    life == 0 ? first : new RunParts(first, life, specs.get(life)),
                    consumers))
        .toList();
  }

  RunParts first() {
    return all.get(0).parts;
  }

  List<Replica> old() {
    return all.subList(0, first().scenario.replicas());
  }

  List<Replica> replacements() {
    return all.subList(first().scenario.replicas(), all.size());
  }
}
