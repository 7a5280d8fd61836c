package dev.lastcall.thumbnails;

import dev.lastcall.thumbnails.TaskStore.Outcome;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a worker does with a task: upload it, then record the outcome. */
public class Processor {
  private static final Logger LOG = LoggerFactory.getLogger(Processor.class);
  private static final int UPLOAD_ATTEMPTS = 3;
  private static final long PAUSE_MILLIS = 50;
  private static final long LONGEST_PAUSE_MILLIS = 400;

  private final Set<Task> unfinished = ConcurrentHashMap.newKeySet();
  private final Storage storage;
  private final TaskStore store;
  private final RequestContext context;

  public Processor(Storage storage, TaskStore store, RequestContext context) {
    this.storage = storage;
    this.store = store;
    this.context = context;
  }

  /** Runs the task. If it ends any other way than with an outcome, it stays unfinished. */
  public final void process(Task task) {
    unfinished.add(task);
    context.enter(task);
    try {
      recordOutcome(task, work(task));
      unfinished.remove(task);
    } catch (InterruptedException e) {
      // The shutdown hands it back with the others: a write from here could outlast the window.
      Thread.currentThread().interrupt();
    } finally {
      context.leave();
    }
  }

  /** The tasks that were started and have no recorded outcome. */
  public final List<Task> unfinished() {
    return List.copyOf(unfinished);
  }

  /** Turns every failure into an outcome, since nobody waits for this task's exception. */
  protected Outcome work(Task task) throws InterruptedException {
    try {
      upload(task);
      return Outcome.DONE;
    } catch (IOException | RuntimeException e) {
      LOG.warn("Task {} failed: {}", task.id(), e.toString());
      return Outcome.ERROR;
    }
  }

  protected final void upload(Task task) throws IOException, InterruptedException {
    for (int attempt = 1; ; attempt++) {
      try {
        storage.put(task);
        return;
      } catch (IOException e) {
        if (attempt == UPLOAD_ATTEMPTS) {
          throw e;
        }
        Thread.sleep(PAUSE_MILLIS);
      }
    }
  }

  /**
   * Keeps trying until the outcome is recorded or the worker is interrupted. While the database is
   * away the queue therefore fills, and new tasks are rejected rather than lost.
   */
  protected void recordOutcome(Task task, Outcome outcome) throws InterruptedException {
    for (long pause = PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      try {
        store.finish(task, outcome);
        return;
      } catch (SQLException e) {
        if (store.isClosed()) {
          throw new IllegalStateException("Cannot record an outcome: " + e.getMessage(), e);
        }
        LOG.warn("Task {} is not recorded yet: {}", task.id(), e.toString());
        Thread.sleep(pause);
      }
    }
  }
}
