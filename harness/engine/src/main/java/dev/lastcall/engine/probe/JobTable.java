package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Job;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Jobs packed into pages of columns, at 65 bytes each, since a run may have millions. */
final class JobTable extends AbstractList<Job> implements RandomAccess {
  static final int ROWS = 1024;

  /** An array for each field of a {@link Job} and of its origin. */
  static final class Page {
    final int[] task = new int[ROWS];
    final int[] pool = new int[ROWS];
    final long[] submitted = new long[ROWS];
    final long[] started = new long[ROWS];
    final long[] interrupted = new long[ROWS];
    final long[] ended = new long[ROWS];
    final Job.Fate[] fate = new Job.Fate[ROWS];
    final @Nullable String[] error = new String[ROWS];
    final boolean[] woken = new boolean[ROWS];
    final int[] code = new int[ROWS];
    final Job.Trigger[] trigger = new Job.Trigger[ROWS];
    final int[] parent = new int[ROWS];
    final int[] host = new int[ROWS];
  }

  private final List<Page> pages = new ArrayList<>();
  private int @Nullable [] order;
  private int @Nullable [] moved;
  private int size;

  /** Adds a job that waits. */
  void append(int task, int pool, long time, Job.Origin origin) {
    int row = size % ROWS;
    if (row == 0) {
      pages.add(new Page());
    }
    Page page = pageOf(size++);
    page.task[row] = task;
    page.pool[row] = pool;
    page.submitted[row] = time;
    page.started[row] = page.interrupted[row] = page.ended[row] = NEVER;
    page.fate[row] = Job.Fate.QUEUED;
    page.code[row] = origin.code();
    page.trigger[row] = origin.trigger();
    page.parent[row] = origin.parent();
    page.host[row] = origin.host();
  }

  Page pageOf(int index) {
    return pages.get(index / ROWS);
  }

  /** Interleaves the jobs of JVMs that ran side by side, and returns where each index went. */
  IntUnaryOperator sort() {
    if (IntStream.range(1, size).allMatch(i -> get(i - 1).submitted() <= get(i).submitted())) {
      return IntUnaryOperator.identity();
    }
    int[] sorted =
        IntStream.range(0, size)
            .boxed()
            .sorted(Comparator.comparingLong(i -> get(i).submitted()))
            .mapToInt(Integer::intValue)
            .toArray();
    int[] places = new int[size];
    for (int i = 0; i < size; i++) {
      places[sorted[i]] = i;
    }
    order = sorted;
    moved = places;
    return this::place;
  }

  private int place(int stored) {
    return moved == null || stored == Job.NONE ? stored : moved[stored];
  }

  @Override
  public Job get(int index) {
    Objects.checkIndex(index, size);
    int stored = order == null ? index : order[index];
    Page page = pageOf(stored);
    int row = stored % ROWS;
    return new Job(
        page.task[row],
        page.pool[row],
        page.submitted[row],
        page.started[row],
        page.interrupted[row],
        page.ended[row],
        page.fate[row],
        page.error[row],
        page.woken[row],
        new Job.Origin(
            page.code[row], page.trigger[row], place(page.parent[row]), place(page.host[row])));
  }

  @Override
  public int size() {
    return size;
  }
}
