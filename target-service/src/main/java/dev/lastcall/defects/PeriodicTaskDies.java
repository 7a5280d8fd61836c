package dev.lastcall.defects;

import dev.lastcall.thumbnails.Lane;
import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Sweep;
import dev.lastcall.thumbnails.TaskStore;
import java.sql.SQLException;
import java.util.List;

/** The sweep lets an exception out, and the scheduler never runs it again. */
final class PeriodicTaskDies extends Parts {
  @Override
  protected Runnable sweep(TaskStore store, List<Lane> lanes) {
    return new UnguardedSweep(store, lanes);
  }

  private static final class UnguardedSweep extends Sweep {
    UnguardedSweep(TaskStore store, List<Lane> lanes) {
      super(store, lanes);
    }

    @Override
    public void run() {
      try {
        sweep();
      } catch (SQLException e) {
        throw new IllegalStateException("The sweep failed: " + e.getMessage(), e);
      }
    }
  }
}
