package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Settings;
import dev.lastcall.thumbnails.Shutdown;
import java.time.Duration;

/** Waits for the drain however long it takes, and leaves the ending to SIGKILL. */
final class NeverEscalate extends Parts {
  @Override
  protected Runnable shutdown(Shutdown.Running running, Settings.Windows limits) {
    return new Shutdown(running, limits) {
      @Override
      protected boolean drain() {
        shutDownPools();
        return awaitPools(after(Duration.ofDays(1)));
      }
    };
  }
}
