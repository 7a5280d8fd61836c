package dev.lastcall.history;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.scenario.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A history looked up by task: what became of each, and which jobs were submitted for it. */
public final class Ledger {

  private final History history;
  private final Index outcomes;
  private final Index sightings;
  private final List<Index> jobs;
  private final List<Index> receipts;

  public Ledger(History history) {
    this.history = history;
    int size = history.tasks().size();
    outcomes = new Index(size, history.outcomes(), Outcome::task);
    sightings = new Index(size, history.sightings(), Sighting::task);
    jobs =
        history.lives().stream()
            .map(life -> new Index(size, life.probe().jobs(), Job::task))
            .toList();
    receipts =
        history.lives().stream()
            .map(life -> life.probe().receipts())
            .map(all -> new Index(all.isEmpty() ? 0 : size, all, Receipt::task))
            .toList();
  }

  public History history() {
    return history;
  }

  public Task task(int task) {
    return history.tasks().get(task);
  }

  public Plan.Load workload(int task) {
    return history.plan().workloads().get(task(task).workload());
  }

  /** What the probe saw of the life that a task was sent to. */
  public ProbeEvidence probe(int task) {
    return history.lives().get(task(task).life()).probe();
  }

  public List<Outcome> outcomes(int task) {
    return rows(outcomes.of(task), history.outcomes());
  }

  public List<Sighting> sightings(int task, Sighting.Kind kind) {
    List<Sighting> all = rows(sightings.of(task), history.sightings());
    all.removeIf(sighting -> sighting.kind() != kind);
    return all;
  }

  /** The task's jobs, whatever their role. */
  public List<Job> jobs(int task) {
    return rows(jobIndexes(task), probe(task).jobs());
  }

  /** The task's jobs in any life, since a broker may give its message to a later one. */
  public List<Job> jobs(int task, int life) {
    return rows(jobs.get(life).of(task), history.lives().get(life).probe().jobs());
  }

  /** When the probe saw the task's message reach a life's code, in order. */
  public LongStream receipts(int task, int life) {
    List<Receipt> all = history.lives().get(life).probe().receipts();
    return all.isEmpty()
        ? LongStream.empty()
        : Arrays.stream(receipts.get(life).of(task)).mapToLong(row -> all.get(row).at());
  }

  /** Where the task's jobs are among those of its life. */
  public int[] jobIndexes(int task) {
    return jobs.get(task(task).life()).of(task);
  }

  /** The pool of a job that has a task. */
  public Pool pool(Job job) {
    return probe(job.task()).pools().get(job.pool());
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

  /** When the task was first seen in its last state, or {@link Micros#NEVER} if it never ended. */
  public long finished(int task) {
    long failed = NEVER;
    for (Outcome outcome : outcomes(task)) {
      if (outcome.state() == State.COMPLETED) {
        return outcome.seen();
      }
      failed = outcome.state() == State.FAILED ? Math.min(failed, outcome.seen()) : failed;
    }
    return failed;
  }

  /** Whether the task ended without the help of a restart or of another replica. */
  public boolean finishedInFirstLife(int task) {
    long finished = finished(task);
    if (finished >= history.restarted()) {
      return false;
    }
    for (Outcome outcome : outcomes(task)) {
      if (outcome.seen() == finished && outcome.life() > 0 && !history.replicated()) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether the task was accepted and the target still owes it: it has no outcome, or it was handed
   * back and the restart did not finish it.
   */
  public boolean owed(int task) {
    if (task(task).answer() != Answer.ACCEPTED) {
      return false;
    }
    State state = state(task);
    return state == null || (state == State.HANDED_BACK && history.restarted() != NEVER);
  }

  private static <T> List<T> rows(int[] indexes, List<T> all) {
    List<T> found = new ArrayList<>(indexes.length);
    for (int index : indexes) {
      found.add(all.get(index));
    }
    return found;
  }

  /** Rows chained by task in two int arrays, which a million tasks can afford. */
  private static final class Index {
    private final int[] first;
    private final int[] next;

    <T> Index(int tasks, List<T> rows, ToIntFunction<T> taskOf) {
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

    int[] of(int task) {
      int count = 0;
      for (int row = first[task]; row >= 0; row = next[row]) {
        count++;
      }
      int[] found = new int[count];
      for (int i = 0, row = first[task]; i < count; row = next[row]) {
        found[i++] = row;
      }
      return found;
    }
  }

  /** Whether a second source was read for the task, and never showed it. */
  public boolean missedByOnce(int task) {
    return workload(task).sight().once() && sightings(task, Sighting.Kind.ONCE).isEmpty();
  }
}
