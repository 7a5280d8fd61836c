package dev.lastcall.history;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.scenario.Editable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one run did and saw. Checks and reports read nothing else. Other records name a
 * task by its index in {@code tasks}; the trial tasks are in none of them.
 *
 * @param lives each start of the target, in order; there is at least one
 * @param tasks in the order in which they were due
 * @param outcomes in the order in which they were seen
 * @param polls each complete reading of the outcomes
 * @param stalls each time that the harness itself was held up
 * @param freezes each time that one of the harness's dependencies did not answer
 * @param hold null unless the stop was aimed
 * @param cutShort why the run did not reach its end, or null if it did
 */
public record History(
    Plan plan,
    Provenance provenance,
    Tolerances tolerances,
    List<Life> lives,
    List<Task> tasks,
    List<Outcome> outcomes,
    List<Wording> wordings,
    List<Sighting> sightings,
    List<Span> polls,
    List<Span> stalls,
    List<Freeze> freezes,
    List<Mark> marks,
    List<AppliedFault> faults,
    List<Call> calls,
    List<Consumption> consumptions,
    @Nullable Hold hold,
    @Nullable String cutShort)
    implements Editable<History> {

  /** The life that met the load and the planned stop. */
  public Life firstLife() {
    return lives.get(0);
  }

  /** Where the held task stood when an aimed stop came, to follow "the stop came". */
  public Optional<String> whereHeld() {
    return Optional.ofNullable(hold)
        .filter(Hold::metStop)
        .map(
            it ->
                it.where(it.task() == Task.NONE ? "a task" : "task " + tasks.get(it.task()).id()));
  }

  /** When the target was started again, or {@link Micros#NEVER}. */
  public long restarted() {
    return lives.size() > 1 && !replicated() ? lives.get(1).started() : NEVER;
  }

  /** Whether its lives are replicas, which overlap. */
  public boolean replicated() {
    return plan.replicas() != null;
  }

  /** Whether a life took the place of another in a rollout. */
  public boolean isReplacement(int life) {
    return plan.replicas() != null && life >= plan.replicas().count();
  }

  /** A replica as a reader knows it, such as "replica 3 (new)". */
  public String nameOf(int life) {
    String version = isReplacement(life) ? " (new)" : " (old)";
    return "replica " + (life + 1) + (plan.rollout() == null ? "" : version);
  }

  /** The time of the first mark of a kind, or {@link Micros#NEVER}. */
  public long timeOf(Mark.Kind kind) {
    return marks.stream().filter(m -> m.kind() == kind).mapToLong(Mark::at).min().orElse(NEVER);
  }

  /** When the harness or a dependency stood still, in order and with no overlap. */
  public List<Span> pauses() {
    return Occupancy.of(Stream.concat(stalls.stream(), freezes.stream().map(Freeze::span)))
        .atLeast(1);
  }
}
