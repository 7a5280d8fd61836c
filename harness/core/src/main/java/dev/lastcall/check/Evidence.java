package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Exit;
import dev.lastcall.history.History;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Words;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A history seen through one workload, or through all of them. */
final class Evidence {
  /** Timers and thread scheduling make two moments this close impossible to order. */
  static final long JITTER = 50_000;

  private static final int ALL = -1;
  private static final int EXAMPLES = 3;

  private final Ledger ledger;
  private final int workload;
  private final Spans stalls;
  private final long signal;
  private final long terminating;
  private @Nullable Backlog backlog;

  private Evidence(Ledger ledger, int workload) {
    this.ledger = ledger;
    this.workload = workload;
    stalls = new Spans(ledger.history().stalls());
    signal = ledger.history().timeOf(Mark.Kind.SIGNAL);
    terminating = Math.min(signal, ledger.history().timeOf(Mark.Kind.TERMINATING));
  }

  static Evidence ofRun(Ledger ledger) {
    return new Evidence(ledger, ALL);
  }

  static Evidence ofWorkload(Ledger ledger, int workload) {
    return new Evidence(ledger, workload);
  }

  Ledger ledger() {
    return ledger;
  }

  History history() {
    return ledger.history();
  }

  Plan.Load workload() {
    return history().plan().workloads().get(workload);
  }

  Expect expect() {
    return workload().expect();
  }

  Task task(int index) {
    return ledger.task(index);
  }

  boolean owns(int task) {
    return task != Task.NONE && (workload == ALL || task(task).workload() == workload);
  }

  /** The indexes of the tasks in view. */
  IntStream tasks() {
    return IntStream.range(0, history().tasks().size()).filter(this::owns);
  }

  IntStream tasks(Predicate<Task> wanted) {
    return tasks().filter(index -> wanted.test(task(index)));
  }

  IntStream tasks(Answer answer) {
    return tasks(task -> task.answer() == answer);
  }

  Backlog backlog() {
    if (backlog == null) {
      backlog = new Backlog(this);
    }
    return backlog;
  }

  long signal() {
    return signal;
  }

  /** When the target surely had the signal. */
  long delivered() {
    long confirmed = history().timeOf(Mark.Kind.DELIVERED);
    return confirmed == NEVER ? signal : confirmed;
  }

  /** When the grace began. */
  long terminating() {
    return terminating;
  }

  String signalName() {
    Plan.Ending stop = history().plan().stop();
    return "SIG" + (stop == null ? "TERM" : stop.signal());
  }

  /** Whether the signal is one that no process can handle. */
  boolean crashTest() {
    return signalName().equals("SIGKILL");
  }

  /** When the evidence of the first life ends. */
  long end() {
    Exit exit = history().exit();
    return exit != null ? exit.at() : history().timeOf(Mark.Kind.ENDED);
  }

  /** How long the harness itself was held up between two times. */
  long stalled(long from, long to) {
    return stalls.overlap(from, to);
  }

  /** A moment as a reader would place it: against the signal once it is sent. */
  String when(long at) {
    return at >= signal
        ? Words.time(at - signal) + " after " + signalName()
        : Words.time(at) + " into the load";
  }

  String examples(int... tasks) {
    return Arrays.stream(tasks)
        .limit(EXAMPLES)
        .mapToObj(index -> task(index).id())
        .collect(Collectors.joining(", ", "for example ", ""));
  }
}
