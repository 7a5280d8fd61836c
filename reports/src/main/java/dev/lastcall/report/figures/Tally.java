package dev.lastcall.report.figures;

import static java.util.Objects.requireNonNull;

import dev.lastcall.check.LifePart;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Ledger;
import dev.lastcall.scenario.State;
import dev.lastcall.verdict.Judgement;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The run's tasks, counted by how they ended. */
public final class Tally {
  private final Map<Ending, Integer> counts = new EnumMap<>(Ending.class);
  private final BitSet lost = new BitSet();
  private final BitSet owed = new BitSet();
  private final BitSet handedBack = new BitSet();
  private final Map<Ending, Integer> afterHandingBack = new EnumMap<>(Ending.class);
  private int unknownWithOutcome;

  Tally(Ledger ledger, List<LifePart> parts, Judgement judgement) {
    judgement.losses().forEach(loss -> loss.tasks().forEach(lost::set));
    parts.forEach(this::note);
    for (int task = 0; task < ledger.history().tasks().size(); task++) {
      Ending ending = lost.get(task) ? Ending.LOST : ending(ledger, task);
      counts.merge(ending, 1, Integer::sum);
      if (handedBack.get(task)) {
        afterHandingBack.merge(ending, 1, Integer::sum);
      }
      if (ending == Ending.UNKNOWN && !ledger.outcomes(task).isEmpty()) {
        unknownWithOutcome++;
      }
    }
  }

  private void note(LifePart part) {
    Ledger own = part.ledger();
    // A replica in service may share its work with the others.
    long stop = own.history().firstLife().terminating();
    for (int task = 0; task < own.history().tasks().size(); task++) {
      if (own.owed(task)) {
        owed.set(part.inRun(task));
      }
      if (own.task(task).answer() == Answer.ACCEPTED
          && !own.finishedInFirstLife(task)
          && own.finished(task) >= Math.min(stop, own.history().restarted())
          && own.outcomes(task).stream().anyMatch(it -> it.state() == State.HANDED_BACK)) {
        handedBack.set(part.inRun(task));
      }
    }
  }

  private Ending ending(Ledger ledger, int task) {
    return switch (ledger.task(task).answer()) {
      case REJECTED -> Ending.REJECTED;
      case ERRORED -> Ending.ERRORED;
      case UNSENT -> Ending.UNSENT;
      case UNKNOWN -> Ending.UNKNOWN;
      case ACCEPTED ->
          owed.get(task) ? Ending.UNFINISHED : ending(requireNonNull(ledger.state(task)));
    };
  }

  private static Ending ending(State state) {
    return switch (state) {
      case COMPLETED -> Ending.COMPLETED;
      case FAILED -> Ending.FAILED;
      case HANDED_BACK -> Ending.HANDED_BACK;
    };
  }

  public int of(Ending ending) {
    return counts.getOrDefault(ending, 0);
  }

  boolean lost(int task) {
    return lost.get(task);
  }

  public int submitted() {
    return Arrays.stream(Ending.values()).mapToInt(this::of).sum();
  }

  public int accepted() {
    return Arrays.stream(Ending.values()).filter(Ending::accepted).mapToInt(this::of).sum();
  }

  /** Tasks that a life left handed back, whatever another then made of them. */
  public int everHandedBack() {
    return handedBack.cardinality();
  }

  /** How those tasks ended. */
  public Map<Ending, Integer> endingsOfTheHandedBack() {
    return Collections.unmodifiableMap(afterHandingBack);
  }

  /** Tasks that got no reply and still have an outcome. */
  public int unknownWithOutcome() {
    return unknownWithOutcome;
  }
}
