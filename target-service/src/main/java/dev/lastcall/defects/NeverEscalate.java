package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Shutdown;
import java.time.Duration;

/** Waits for the drain however long it takes, and leaves the ending to SIGKILL. */
final class NeverEscalate extends Parts {
  @Override
  protected Runnable shutdown(Shutdown.Running running) {
    return new Shutdown(running) {
      @Override
      protected boolean drain() {
        shutDownPools();
        return awaitPools(after(Duration.ofDays(1)));
      }
    };
  }
}
