package dev.lastcall.history;

import static dev.lastcall.history.Micros.NEVER;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one run did and saw. Checks and reports read nothing else. Other records name a
 * task by its index in {@code tasks}; the trial task is in none of them.
 *
 * @param tasks in the order in which they were due
 * @param outcomes in the order in which they were seen
 * @param polls each complete reading of the outcomes
 * @param stalls each time that the harness itself was held up
 * @param exit how the target's first life ended, or null if it was still running at the end
 * @param cutShort why the run did not reach its end, or null if it did
 */
public record History(
    Plan plan,
    Provenance provenance,
    List<Task> tasks,
    List<Outcome> outcomes,
    List<Span> polls,
    List<Span> stalls,
    List<Mark> marks,
    List<AppliedFault> faults,
    List<Call> calls,
    @Nullable Exit exit,
    ProbeEvidence probe,
    @Nullable String cutShort) {

  /** The time of the first mark of a kind, or {@link Micros#NEVER}. */
  public long timeOf(Mark.Kind kind) {
    return marks.stream().filter(m -> m.kind() == kind).mapToLong(Mark::at).min().orElse(NEVER);
  }

  /** The same evidence under another plan. */
  public History withPlan(Plan plan) {
    return new History(
        plan,
        provenance,
        tasks,
        outcomes,
        polls,
        stalls,
        marks,
        faults,
        calls,
        exit,
        probe,
        cutShort);
  }
}
