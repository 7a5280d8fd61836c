package dev.lastcall.check;

import dev.lastcall.history.Ledger;
import dev.lastcall.history.Sight;
import dev.lastcall.history.Sighting;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Completions after the stop began that lack a call which every completion before it had. */
final class SkippedCalls {
  private final Evidence evidence;
  private final Ledger ledger;
  private final Set<String> made;

  /**
   * For each call that is not optional, how many more tasks made it before their outcome than
   * after.
   */
  private final Map<String, Integer> awaited = new HashMap<>();

  SkippedCalls(Evidence evidence) {
    this.evidence = evidence;
    ledger = evidence.ledger();
    // A later replica has no tasks of its own from before the stop.
    Evidence run = evidence.run();
    for (Sighting call : sightings(run, Sighting.Kind.CALL).toList()) {
      awaited.merge(
          call.text(), call.at() <= run.ledger().finished(call.task()) ? 1 : -1, Integer::sum);
    }
    made = Set.copyOf(awaited.keySet());
    long stop = run.stopBegan();
    sightings(run, Sighting.Kind.NO_CALL)
        .filter(call -> run.ledger().finished(call.task()) < stop)
        .forEach(call -> awaited.remove(call.text()));
  }

  /** A doubt, unless no more than so many tasks left a call out. */
  Optional<Result> doubt(long allowed) {
    int[] tasks = skipped().mapToInt(Sighting::task).distinct().toArray();
    // A new version may make other calls, as long as a source shows the work itself.
    boolean changed = evidence.isReplica() && evidence.view().otherVersion();
    Sight sight = evidence.workload().sight();
    if (tasks.length == 0
        || tasks.length <= allowed
        || (changed && (sight.once() || sight.kind() == Sight.Kind.CALLS))) {
      return Optional.empty();
    }
    Sighting first = skipped().findFirst().orElseThrow();
    String id = evidence.task(first.task()).id();
    String seen = evidence.when(ledger.finished(first.task()));
    return Optional.of(
        Result.inconclusive(
                Words.were(tasks.length, "task")
                    + " counted as completed after the stop began, without a call that every"
                    + " earlier one made",
                changed
                    ? "If the new version is meant to leave that call out, name its work in"
                        + " outcomes.once."
                    : "Finish each step of a task, or hand it back. If a task may leave that call"
                        + " out, allow their share with expect.failed.")
            .detail(
                id
                    + ": its outcome was seen "
                    + seen
                    + ", and it left out "
                    + first.text()
                    + ", or sent it empty")
            .detail(evidence.examples(tasks)));
  }

  /** Whether a task left out a call that the first tasks made, optional or not. */
  boolean leftOutAny(int task) {
    return ledger.sightings(task, Sighting.Kind.NO_CALL).stream()
        .anyMatch(call -> made.contains(call.text()));
  }

  private Stream<Sighting> skipped() {
    return sightings(evidence, Sighting.Kind.NO_CALL)
        .filter(call -> awaited.getOrDefault(call.text(), 0) > 0);
  }

  private static Stream<Sighting> sightings(Evidence of, Sighting.Kind kind) {
    return of.sightings(kind).filter(seen -> of.ledger().state(seen.task()) == State.COMPLETED);
  }
}
