package dev.lastcall.report.figures;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.check.LifePart;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Exit;
import dev.lastcall.history.History;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Life;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one replica did, and how it ended.
 *
 * @param tasks null for a consumer of which no witness shows what it took
 * @param budget null if it was not told to stop
 */
public record ReplicaFigures(
    int index, String name, Life life, @Nullable Counts tasks, @Nullable GraceBudget budget) {

  /**
   * Its own tasks. The last four are among the accepted.
   *
   * @param leftToOthers finished after its exit, or in the sight of a witness by another replica
   */
  public record Counts(
      int accepted, int rejected, int completed, int failed, int leftToOthers, int lost) {

    private static Counts of(LifePart part, Tally tally) {
      Ledger own = part.ledger();
      int[] all = IntStream.range(0, own.history().tasks().size()).toArray();
      int[] accepted =
          IntStream.of(all).filter(task -> own.task(task).answer() == Answer.ACCEPTED).toArray();
      int[] itself = IntStream.of(accepted).filter(own::finishedInFirstLife).toArray();
      return new Counts(
          accepted.length,
          count(all, task -> own.task(task).answer() == Answer.REJECTED),
          count(itself, task -> own.state(task) == State.COMPLETED),
          count(itself, task -> own.state(task) == State.FAILED),
          count(accepted, task -> own.finished(task) != NEVER) - itself.length,
          count(accepted, task -> tally.lost(part.inRun(task))));
    }

    private static int count(int[] tasks, IntPredicate wanted) {
      return (int) IntStream.of(tasks).filter(wanted).count();
    }

    private String describe() {
      return (accepted
              + " accepted"
              + ifAny(rejected, "rejected")
              + ", "
              + completed
              + " completed")
          + (ifAny(failed, "failed") + ifAny(leftToOthers, "left to others") + ifAny(lost, "lost"));
    }

    private static String ifAny(int count, String what) {
      return count == 0 ? "" : ", " + count + " " + what;
    }
  }

  /** One for each life, or none for a run with no replicas. */
  static List<ReplicaFigures> of(Figures run) {
    History history = run.history();
    return IntStream.range(0, history.replicated() ? history.lives().size() : 0)
        .mapToObj(index -> of(run, index))
        .toList();
  }

  private static ReplicaFigures of(Figures run, int index) {
    LifePart part = run.parts().stream().filter(it -> it.life() == index).findFirst().orElse(null);
    boolean unseen =
        part != null
            && part.history().tasks().isEmpty()
            && run.parts().stream().anyMatch(it -> it.life() == Life.UNKNOWN);
    Counts counts = part == null ? new Counts(0, 0, 0, 0, 0, 0) : Counts.of(part, run.tally());
    return new ReplicaFigures(
        index,
        run.history().nameOf(index),
        run.history().lives().get(index),
        unseen ? null : counts,
        part == null ? null : run.budget(part).orElse(null));
  }

  /** Its tasks and its end, in a line without its name. */
  public String describe() {
    if (life.ready() == NEVER) {
      return "never became ready";
    }
    return (tasks == null ? "no witness shows what it took" : tasks.describe()) + "; " + ending();
  }

  private String ending() {
    Exit exit = life.exit();
    if (exit == null) {
      return "still running at the end";
    }
    if (budget == null) {
      return "died with exit " + exit.code() + " at " + Words.time(exit.at());
    }
    return (budget.exited() ? "exit " + exit.code() : "SIGKILL")
        + ", %s after its stop at %s"
            .formatted(Words.time(budget.used()), Words.time(budget.began()));
  }
}
