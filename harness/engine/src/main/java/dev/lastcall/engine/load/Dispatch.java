package dev.lastcall.engine.load;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.probe.ProbeAgent;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One task on its way. A transport reads what to send from it, and tells it what happened. */
public final class Dispatch {

  /** What all tasks for one life share. */
  record Load(Endpoint to, int life, TaskIds ids, TaskRows rows, RunClock clock) {}

  /**
   * What came back.
   *
   * @param status the protocol's own code, or 0 if no reply began
   * @param size as in {@link Task#replySize}
   * @param text the reply to a trial task, else empty
   * @param keptAlive whether the connection stays open
   */
  public record Reply(int status, int size, String text, boolean keptAlive) {
    public static final Reply NONE = new Reply(0, Task.UNMEASURED, "", false);
  }

  private final Load load;
  private final int index;
  private final long due;
  private final boolean withdrawn;
  private final BiConsumer<Task, Reply> done;
  private volatile String id;
  private volatile long dispatched;
  private volatile long sent = NEVER;
  private volatile long written = NEVER;

  Dispatch(Load load, int index, long due, boolean withdrawn, BiConsumer<Task, Reply> done) {
    this.load = load;
    this.index = index;
    this.due = due;
    this.withdrawn = withdrawn;
    this.done = done;
    id = load.ids.of(index);
    load.rows.deal(index);
    dispatched = now();
  }

  public Endpoint to() {
    return load.to;
  }

  public String id() {
    return id;
  }

  /** The ids of all the run's tasks. */
  public TaskIds ids() {
    return load.ids;
  }

  public TaskValues values() {
    return load.rows.valuesOf(index, id);
  }

  public boolean trial() {
    return load.ids.isTrial(index);
  }

  /** How many trial tasks of its workload came before this one, which must be one. */
  public int trialsBefore() {
    return load.ids.trialsBefore(index);
  }

  /** What the probe knows the task by, if it is sent in {@link ProbeAgent#HEADER}. */
  public int number() {
    return trial() ? ProbeAgent.FIRST_TRIAL : index;
  }

  /** Whether the target's endpoint has been taken away, so that no new client would reach it. */
  public boolean withdrawn() {
    return withdrawn;
  }

  public long now() {
    return load.clock.now();
  }

  /** Ends a wait in the transport's own queue, which is the driver's lag and not the target's. */
  public void takenUp() {
    dispatched = now();
  }

  public void writingBegins() {
    sent = now();
  }

  public void writingEnds() {
    written = now();
  }

  public boolean sent() {
    return sent != NEVER;
  }

  public boolean written() {
    return written != NEVER;
  }

  /** Takes on the id that the server gave, and tells whether no other task has it. */
  public boolean assign(String given) {
    boolean fresh = !given.isEmpty() && load.ids.assign(index, given);
    id = fresh ? given : id;
    return fresh;
  }

  public void end(long at, Answer answer, Task.@Nullable Trouble trouble, Reply reply) {
    int workload = load.ids.workload(index);
    done.accept(
        new Task(
            id,
            workload,
            load.life,
            due,
            dispatched,
            sent,
            written,
            at,
            answer,
            reply.status,
            trouble,
            reply.size),
        reply);
  }
}
