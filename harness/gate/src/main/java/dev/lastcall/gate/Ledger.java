package dev.lastcall.gate;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts each task's steps in one run, and picks the one to hold. */
final class Ledger {
  /** Stands for the task of traffic that names none. */
  static final int NO_TASK = -1;

  private static final int MOST_KEPT = 1 << 20;

  private record Counted(String route, String kind, int task) {}

  private record Place(String route, String kind, int nth) {}

  private final Map<Counted, Integer> counts = new HashMap<>();

  /** A driver sends a statement's text only until it has prepared the statement. */
  private final Map<Place, String> labels = new HashMap<>();

  private final Set<String> routesWithIds = new HashSet<>();
  private final StringBuilder passed = new StringBuilder();
  private volatile Ids ids = new Ids(List.of());
  private volatile @Nullable Hold hold;

  void know(Ids known) {
    ids = known;
  }

  Ids ids() {
    return ids;
  }

  /** Traffic that names no task is counted from now. */
  synchronized void aim(Hold wanted) {
    counts.keySet().removeIf(it -> it.task == NO_TASK);
    hold = wanted;
  }

  Hold hold() {
    return requireNonNull(hold, "nothing is aimed at");
  }

  void letGo() {
    Hold last = hold;
    if (last != null) {
      last.letGo();
    }
  }

  /**
   * Notes bytes that are about to pass, and returns the hold if they must wait for it.
   *
   * @param tasks those for which they are a new step
   * @param first whether they begin a call or its reply
   */
  synchronized @Nullable Hold pass(
      String route, String kind, Collection<Integer> tasks, boolean first, String label) {
    if (!tasks.isEmpty()) {
      routesWithIds.add(route);
    }
    Hold caught = null;
    if (first) {
      boolean onlyWay = kind.equals("ack") || !routesWithIds.contains(route);
      caught = step(route, kind, NO_TASK, label, onlyWay);
    }
    for (int task : tasks) {
      Hold own = step(route, kind, task, label, true);
      caught = own != null ? own : caught;
    }
    return caught;
  }

  private @Nullable Hold step(String route, String kind, int task, String label, boolean mayHold) {
    int nth = counts.merge(new Counted(route, kind, task), 1, Integer::sum);
    String what = label;
    if (task != NO_TASK) {
      // A reply that names a task first, as when it is claimed, has no call of the same number.
      what =
          labels.merge(new Place(route, kind, nth), label, (old, now) -> now.isEmpty() ? old : now);
    }
    if (passed.length() < MOST_KEPT) {
      passed.append(String.join("\t", route, kind, Integer.toString(task))).append('\n');
    }
    Hold wanted = hold;
    return mayHold && wanted != null && wanted.catches(route, kind, nth, task, what)
        ? wanted
        : null;
  }

  /** The route, the kind and the task of each step since the last call. */
  synchronized String drain() {
    String lines = passed.toString();
    passed.setLength(0);
    return lines;
  }
}
