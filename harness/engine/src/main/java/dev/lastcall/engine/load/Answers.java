package dev.lastcall.engine.load;

import static java.util.Objects.requireNonNull;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that have their answer so far. Any thread may read it while the load runs. It keeps
 * columns rather than records, which the collector would stop the driver to copy.
 */
public final class Answers {
  private final Arrivals arrivals;
  private final TaskIds ids;
  private final long[] dispatched;
  private final long[] sent;
  private final long[] written;
  private final long[] answered;
  private final byte[] life;
  private final short[] status;
  private final int[] replySize;
  private final Task.@Nullable Trouble[] trouble;
  private final @Nullable String[] assignedId;

  /** Written last, so that whoever sees a task's answer sees its other columns. */
  private final AtomicReferenceArray<Answer> answers;

  private final Map<Answer, AtomicIntegerArray> counts = new EnumMap<>(Answer.class);

  Answers(Arrivals arrivals, TaskIds ids, int workloads) {
    this.arrivals = arrivals;
    this.ids = ids;
    int size = ids.size();
    dispatched = new long[size];
    sent = new long[size];
    written = new long[size];
    answered = new long[size];
    life = new byte[size];
    status = new short[size];
    replySize = new int[size];
    trouble = new Task.Trouble[size];
    assignedId = new String[size];
    answers = new AtomicReferenceArray<>(size);
    for (Answer answer : Answer.values()) {
      counts.put(answer, new AtomicIntegerArray(workloads));
    }
  }

  void add(int index, Task task) {
    dispatched[index] = task.dispatched();
    sent[index] = task.sent();
    written[index] = task.written();
    answered[index] = task.answered();
    life[index] = (byte) task.life();
    status[index] = (short) task.status();
    replySize[index] = task.replySize();
    trouble[index] = task.trouble();
    assignedId[index] = ids.serverAssigns(task.workload()) ? task.id() : null;
    answers.set(index, task.answer());
    if (!ids.isTrial(index)) {
      counts(task.answer()).incrementAndGet(task.workload());
    }
  }

  /** The task, or null while it has no answer. */
  public @Nullable Task get(int index) {
    Answer answer = answers.get(index);
    if (answer == null) {
      return null;
    }
    String id = assignedId[index];
    return new Task(
        id != null ? id : ids.of(index),
        ids.workload(index),
        life[index],
        ids.isTrial(index) ? 0 : arrivals.due(index),
        dispatched[index],
        sent[index],
        written[index],
        answered[index],
        answer,
        status[index],
        trouble[index],
        replySize[index]);
  }

  public boolean accepted(int index) {
    return answers.get(index) == Answer.ACCEPTED;
  }

  public int count(int workload, Answer answer) {
    return counts(answer).get(workload);
  }

  public int count(Answer answer) {
    return IntStream.range(0, counts(answer).length()).map(counts(answer)::get).sum();
  }

  private AtomicIntegerArray counts(Answer answer) {
    return requireNonNull(counts.get(answer));
  }
}
