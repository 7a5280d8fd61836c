package dev.lastcall.thumbnails;

import java.sql.SQLException;
import java.util.Collection;
import java.util.concurrent.RejectedExecutionException;

/** Decides which tasks the service takes on. An accepted task lives only in memory. */
public class Intake {
  /** What the submitter is told. */
  public enum Answer {
    /** The task will get an outcome or be handed back. */
    ACCEPTED,
    /** The task will not run. */
    REJECTED,
    /** The task may or may not run. Submitting it again is safe. */
    UNSURE
  }

  final TaskStore store;
  private volatile boolean open = true;

  public Intake(TaskStore store) {
    this.store = store;
  }

  /** Whether the service is ready for tasks. */
  public final boolean isOpen() {
    return open;
  }

  /** Turns readiness off and rejects every later task. */
  public void close() {
    open = false;
  }

  final Answer offer(Lane lane, Task task) {
    Answer answer = open ? admit(lane, task) : Answer.REJECTED;
    if (answer == Answer.REJECTED) {
      lane.countRejection();
    }
    return answer;
  }

  protected Answer admit(Lane lane, Task task) {
    try {
      lane.submit(task);
      return Answer.ACCEPTED;
    } catch (RejectedExecutionException fullOrShutDown) {
      return Answer.REJECTED;
    }
  }

  /** Makes sure that another process will find these accepted tasks. */
  void handBack(Collection<Task> tasks) throws SQLException {
    store.handBack(tasks);
  }
}
