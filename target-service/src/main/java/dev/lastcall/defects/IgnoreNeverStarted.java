package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Shutdown;
import dev.lastcall.thumbnails.Task;
import java.util.List;

/** Throws away the list that {@code shutdownNow()} returns. */
final class IgnoreNeverStarted extends Parts {
  @Override
  protected Runnable shutdown(Shutdown.Running running) {
    return new Shutdown(running) {
      @Override
      protected List<Task> cancel() {
        service.lanes().forEach(lane -> lane.pool().shutdownNow());
        return List.of();
      }
    };
  }
}
