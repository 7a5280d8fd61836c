package dev.lastcall.engine.load;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The tasks that have their answer so far. Any thread may read it while the load runs. */
public final class Answers {
  private static final int KINDS = Answer.values().length;

  private final AtomicReferenceArray<Task> tasks;
  private final AtomicIntegerArray counts;
  private final int workloads;
  private final TaskIds ids;

  Answers(TaskIds ids, int workloads) {
    this.ids = ids;
    this.workloads = workloads;
    tasks = new AtomicReferenceArray<>(ids.size());
    counts = new AtomicIntegerArray(workloads * KINDS);
  }

  void add(int index, Task task) {
    if (tasks.compareAndSet(index, null, task) && !ids.isTrial(index)) {
      counts.incrementAndGet(slot(task.workload(), task.answer()));
    }
  }

  public @Nullable Task get(int index) {
    return tasks.get(index);
  }

  public boolean accepted(int index) {
    Task task = tasks.get(index);
    return task != null && task.answer() == Answer.ACCEPTED;
  }

  public int count(int workload, Answer answer) {
    return counts.get(slot(workload, answer));
  }

  public int count(Answer answer) {
    return IntStream.range(0, workloads).map(workload -> count(workload, answer)).sum();
  }

  @SuppressWarnings("EnumOrdinal")
  private static int slot(int workload, Answer answer) {
    return workload * KINDS + answer.ordinal();
  }
}
