package dev.lastcall.thumbnails;

import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The periodic task. It claims what other processes have left pending, as room allows. */
public class Sweep implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(Sweep.class);

  private final Set<String> taken = new HashSet<>();
  private final TaskStore store;
  private final List<Lane> lanes;

  public Sweep(TaskStore store, List<Lane> lanes) {
    this.store = store;
    this.lanes = lanes;
  }

  @Override
  public void run() {
    try {
      sweep();
    } catch (SQLException | RuntimeException e) {
      // An exception that escaped would silently cancel every later run.
      LOG.warn("The sweep failed and will run again: {}", e.toString());
    }
  }

  protected final void sweep() throws SQLException {
    for (Lane lane : lanes) {
      int room = lane.room();
      if (room > 0) {
        takeUp(lane, store.claim(lane.kind(), taken, room));
      }
    }
  }

  private void takeUp(Lane lane, List<Task> tasks) {
    for (Task task : tasks) {
      try {
        lane.submit(task);
      } catch (RejectedExecutionException fullOrShutDown) {
        // The rest stay claimed for a later sweep.
        return;
      }
      taken.add(task.id());
      LOG.info("Took up task {}", task.id());
    }
  }
}
