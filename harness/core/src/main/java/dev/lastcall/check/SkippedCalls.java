package dev.lastcall.check;

import dev.lastcall.history.Ledger;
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
    for (Sighting call : sightings(Sighting.Kind.CALL).toList()) {
      awaited.merge(call.text(), call.at() <= ledger.finished(call.task()) ? 1 : -1, Integer::sum);
    }
    made = Set.copyOf(awaited.keySet());
    sightings(Sighting.Kind.NO_CALL)
        .filter(call -> ledger.finished(call.task()) < evidence.terminating())
        .forEach(call -> awaited.remove(call.text()));
  }

  /** A doubt, unless no more than so many tasks left a call out. */
  Optional<Result> doubt(long allowed) {
    int[] tasks = skipped().mapToInt(Sighting::task).distinct().toArray();
    if (tasks.length == 0 || tasks.length <= allowed) {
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
                "Finish each step of a task, or hand it back. If a task may leave that call out,"
                    + " allow their share with expect.failed.")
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
    return sightings(Sighting.Kind.NO_CALL)
        .filter(call -> awaited.getOrDefault(call.text(), 0) > 0);
  }

  private Stream<Sighting> sightings(Sighting.Kind kind) {
    return evidence.sightings(kind).filter(seen -> ledger.state(seen.task()) == State.COMPLETED);
  }
}
