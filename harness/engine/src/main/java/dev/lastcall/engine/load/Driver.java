package dev.lastcall.engine.load;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/** Hands each task to its transport on schedule, whatever the target does, and only once. */
public final class Driver implements Clients {
  /** The most tasks that may await an answer at once. */
  public static final int MOST_OPEN = 8192;

  /** A task that is open this long after its timeout shows that the client itself is stuck. */
  public static final Duration OVERTIME = Duration.ofSeconds(20);

  /** A task that finds no room among the open ones for this long is given up as unsent. */
  private static final long PATIENCE = 1_000_000;

  private final Arrivals arrivals;
  private final TaskIds ids;
  private final TaskRows rows;
  private final List<Transport> transports;
  private final Answers answers;
  private final long overdueAfter;

  /** The workloads whose tasks go to a broker, which takes them whatever the target does. */
  private final BitSet published = new BitSet();

  private final Semaphore room = new Semaphore(MOST_OPEN);
  private volatile long cutoff = NEVER;
  private volatile long withdrawn = NEVER;
  private volatile boolean targetGone;
  private volatile int dispatched;

  /** A trial task, and the text of its reply. */
  public record Tried(Task task, String reply) {}

  public Driver(
      List<Workload> workloads, Arrivals arrivals, TaskIds ids, List<Transport> transports) {
    this.arrivals = arrivals;
    this.ids = ids;
    rows = new TaskRows(workloads, ids);
    this.transports = transports;
    answers = new Answers(arrivals, ids, workloads.size());
    for (int w = 0; w < workloads.size(); w++) {
      published.set(w, workloads.get(w).submit().broker() != null);
    }
    overdueAfter =
        micros(OVERTIME)
            + workloads.stream().mapToLong(w -> micros(w.submit().timeout())).max().orElse(0);
  }

  public Answers answers() {
    return answers;
  }

  public Transport transport(int workload) {
    return transports.get(workload);
  }

  /** The values of a task that is known by this id. */
  public TaskValues valuesOf(int task, String id) {
    return rows.valuesOf(task, id);
  }

  /** Sends a workload's n-th trial task. */
  public CompletableFuture<Tried> trial(Endpoint to, int workload, int number) {
    CompletableFuture<Tried> tried = new CompletableFuture<>();
    int index = ids.trial(workload, number);
    var load = new Dispatch.Load(to, 0, ids, rows, RunClock.startingIn(Duration.ZERO));
    BiConsumer<Task, Dispatch.Reply> done =
        (task, reply) -> {
          answers.add(index, task);
          tried.complete(new Tried(task, reply.text()));
        };
    transport(workload).send(new Dispatch(load, index, 0, false, done));
    return tried.orTimeout(overdueAfter, TimeUnit.MICROSECONDS);
  }

  /** Dispatches every task when it is due, and returns after the last. */
  public void drive(Endpoint to, RunClock clock) throws InterruptedException {
    var load = new Dispatch.Load(to, 0, ids, rows, clock);
    pace(clock, (index, due) -> send(load, index, due >= withdrawn, this));
  }

  /** Likewise, to whichever replica's turn it is. A message goes to its broker. */
  public void drive(Endpoints replicas, Endpoint first, RunClock clock)
      throws InterruptedException {
    var toBroker = new Dispatch.Load(first, 0, ids, rows, clock);
    pace(
        clock,
        (index, due) -> {
          int workload = arrivals.workload(index);
          if (published.get(workload)) {
            send(toBroker, index, false, this);
            return;
          }
          Endpoints.Member to =
              replicas.next(workload, due, transport(workload).keepsConnections());
          // Another process may have the port of one that has exited.
          if (to == null || to.exited()) {
            answers.add(
                index,
                unsent(index, due, Task.Trouble.REFUSED).with(Task::life, replicas.lastLife()));
            room.release();
          } else {
            send(
                new Dispatch.Load(to.endpoint, to.life, ids, rows, clock),
                index,
                to.withdrawnAt(due),
                to);
          }
        });
  }

  /** Sends a task that has its place among the open ones. */
  private interface Sending {
    void send(int index, long due);
  }

  private void pace(RunClock clock, Sending sending) throws InterruptedException {
    for (int index = 0; index < arrivals.size(); index++) {
      long due = arrivals.due(index);
      boolean direct = !published.get(arrivals.workload(index));
      while (clock.now() < due && due < cutoff && !(targetGone && direct)) {
        clock.parkUntil(Math.min(due, clock.now() + 10_000));
      }
      if (due >= cutoff) {
        return;
      }
      if (targetGone && direct) {
        // Another process may have the port by now.
        answers.add(index, unsent(index, due, Task.Trouble.REFUSED));
      } else if (room.tryAcquire(due + PATIENCE - clock.now(), TimeUnit.MICROSECONDS)) {
        sending.send(index, due);
      } else {
        answers.add(index, unsent(index, clock.now(), Task.Trouble.DRIVER));
      }
      dispatched = index + 1;
    }
  }

  /** Leaves out the tasks that are due at this time or later. */
  public synchronized void endLoadAt(long time) {
    cutoff = Math.min(cutoff, time);
  }

  /** The load ends then, unless all of it goes to brokers. */
  @Override
  public void endAt(long time) {
    if (published.cardinality() < transports.size()) {
      endLoadAt(time);
    }
  }

  @Override
  public void withdrawAt(long time) {
    withdrawn = time;
    if (!transports.stream().allMatch(Transport::keepsConnections)) {
      endAt(time);
    }
  }

  /** Counts the rest of the target's own requests as unsent, at once. */
  public void targetGone() {
    targetGone = true;
  }

  public int dispatched() {
    return dispatched;
  }

  /** Returns once every dispatched task has its answer. */
  public void awaitAnswers() throws InterruptedException {
    if (!room.tryAcquire(MOST_OPEN, overdueAfter, TimeUnit.MICROSECONDS)) {
      throw new IllegalStateException("A transport left a task open long past its timeout");
    }
    room.release(MOST_OPEN);
  }

  /** The dispatched tasks. One that still awaits its answer, in a run cut short, is unknown. */
  public List<Task> tasks(long now) {
    List<Task> tasks = new ArrayList<>(dispatched);
    for (int index = 0; index < dispatched; index++) {
      Task task = answers.get(index);
      long due = arrivals.due(index);
      tasks.add(
          task != null
              ? task
              : unanswered(index, due, due, now, Answer.UNKNOWN, Task.Trouble.DRIVER));
    }
    return tasks;
  }

  private void send(Dispatch.Load load, int index, boolean withdrawn, Clients clients) {
    BiConsumer<Task, Dispatch.Reply> done =
        (task, reply) -> {
          answers.add(index, task);
          room.release();
          if (withdrawn
              && !published.get(task.workload())
              && !(reply.keptAlive() && task.answer() == Answer.ACCEPTED)) {
            clients.endAt(task.answered());
          }
        };
    transport(arrivals.workload(index))
        .send(new Dispatch(load, index, arrivals.due(index), withdrawn, done));
  }

  private Task unsent(int index, long at, Task.Trouble trouble) {
    return unanswered(index, at, NEVER, at, Answer.UNSENT, trouble);
  }

  private Task unanswered(
      int index, long reached, long sent, long until, Answer answer, Task.Trouble trouble) {
    return new Task(
        ids.of(index),
        ids.workload(index),
        0,
        arrivals.due(index),
        reached,
        sent,
        NEVER,
        until,
        answer,
        0,
        trouble,
        Task.UNMEASURED);
  }
}
