package dev.lastcall.thumbnails;

import java.sql.SQLException;
import java.util.Collection;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Records each task before accepting it, so that it survives SIGKILL and a database outage. */
final class DurableIntake extends Intake {
  private static final Logger LOG = LoggerFactory.getLogger(DurableIntake.class);

  DurableIntake(TaskStore store) {
    super(store);
  }

  @Override
  protected Answer admit(Lane lane, Task task) {
    if (lane.room() <= 0) {
      // A flood should cost the database nothing.
      return Answer.REJECTED;
    }
    boolean queued = false;
    // Commit only once the pool has the task: the row of a rejected one would run at the next
    // start.
    try (TaskStore.Draft draft = store.draft(task)) {
      queued = super.admit(lane, task) == Answer.ACCEPTED;
      if (!queued) {
        return Answer.REJECTED;
      }
      draft.commit();
      return Answer.ACCEPTED;
    } catch (SQLException e) {
      LOG.warn("Could not record task {}: {}", task.id(), e.toString());
      return queued ? Answer.UNSURE : Answer.REJECTED;
    }
  }

  @Override
  void handBack(Collection<Task> tasks) {
    // Each has been pending since before it was accepted. Closing the store frees its row.
  }
}
