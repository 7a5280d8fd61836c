package dev.lastcall.history;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.scenario.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A history looked up by task: what became of each, and which jobs were its own. */
public final class Ledger {
  private final History history;
  private final Index<Outcome> outcomes;
  private final Index<Job> jobs;
  private final long restarted;

  public Ledger(History history) {
    this.history = history;
    int size = history.tasks().size();
    outcomes = new Index<>(size, history.outcomes(), Outcome::task);
    jobs = new Index<>(size, history.probe().jobs(), Job::task);
    restarted = history.timeOf(Mark.Kind.RESTARTED);
  }

  public History history() {
    return history;
  }

  public Task task(int task) {
    return history.tasks().get(task);
  }

  public List<Outcome> outcomes(int task) {
    return outcomes.of(task);
  }

  public List<Job> jobs(int task) {
    return jobs.of(task);
  }

  public Pool pool(Job job) {
    return history.probe().pools().get(job.pool());
  }

  /** The task's strongest outcome, or null if it has none. */
  public @Nullable State state(int task) {
    State strongest = null;
    for (Outcome outcome : outcomes(task)) {
      if (strongest == null || outcome.state().compareTo(strongest) > 0) {
        strongest = outcome.state();
      }
    }
    return strongest;
  }

  /** When the task was first seen completed or failed, or {@link Micros#NEVER}. */
  public long finished(int task) {
    for (Outcome outcome : outcomes(task)) {
      if (outcome.state() != State.HANDED_BACK) {
        return outcome.seen();
      }
    }
    return NEVER;
  }

  /**
   * Whether the task was accepted and the target still owes it: it has no outcome, or it was handed
   * back and the restart did not complete it.
   */
  public boolean owed(int task) {
    if (task(task).answer() != Answer.ACCEPTED) {
      return false;
    }
    State state = state(task);
    if (state == null) {
      return true;
    }
    return restarted != NEVER
        && state != State.COMPLETED
        && finished(task) > restarted
        && outcomes(task).get(0).state() == State.HANDED_BACK;
  }

  /** Rows chained by task in two int arrays, which a million tasks can afford. */
  private static final class Index<T> {
    private final List<T> rows;
    private final int[] first;
    private final int[] next;

    Index(int tasks, List<T> rows, ToIntFunction<T> taskOf) {
      this.rows = rows;
      first = new int[tasks];
      next = new int[rows.size()];
      Arrays.fill(first, -1);
      for (int row = rows.size() - 1; row >= 0; row--) {
        int task = taskOf.applyAsInt(rows.get(row));
        if (task != Task.NONE) {
          next[row] = first[task];
          first[task] = row;
        }
      }
    }

    List<T> of(int task) {
      List<T> found = new ArrayList<>(2);
      for (int row = first[task]; row >= 0; row = next[row]) {
        found.add(rows.get(row));
      }
      return found;
    }
  }
}
