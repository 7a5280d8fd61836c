package dev.lastcall.history;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.scenario.Aim;
import dev.lastcall.scenario.Editable;
import dev.lastcall.scenario.Step;

/**
 * What became of an aimed stop.
 *
 * @param task the one that was held, or {@link Task#NONE} if none was or the traffic named none
 * @param what the pool's name or the request's first words, which may be empty
 * @param began {@link Micros#NEVER} if nothing came to the step
 * @param metStop whether it was still on when the stop began
 */
public record Hold(Aim aim, int task, String what, long began, long ended, boolean metStop)
    implements Editable<Hold> {

  /** A hold that nothing came to. */
  public static Hold missed(Aim aim) {
    return new Hold(aim, Task.NONE, "", NEVER, NEVER, false);
  }

  /** How much of the time between two moments it took. */
  public long overlap(long from, long to) {
    return began == NEVER ? 0 : Math.max(0, Math.min(to, ended) - Math.max(from, began));
  }

  /** Where the task stood, to follow "the stop came". */
  public String where(String who) {
    Step step = aim.step();
    String number = step.nth() == 1 ? "" : " " + step.nth();
    String call =
        (step.nth() == 1 ? "a call" : "call" + number)
            + " of "
            + who
            + (what.isEmpty() ? "" : " (" + what + ")");
    return switch (step.kind()) {
      case SUBMIT ->
          "just before "
              + who
              + " was handed to "
              + (what.isEmpty() ? "a pool" : "pool \"" + what + "\"")
              + (step.nth() == 1 ? "" : " (its hand-off" + number + ")");
      case CALL -> "while " + call + " was on its way to " + step.dependency();
      case REPLY ->
          "after " + step.dependency() + " had acted on " + call + ", and before the target heard";
      case ACK -> "while an acknowledgement was on its way to " + step.dependency();
    };
  }
}
