package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Settings;
import dev.lastcall.thumbnails.Shutdown;

/** Skips the drain, so work that had time to finish is interrupted. */
final class ShutdownNowAtOnce extends Parts {
  @Override
  protected Runnable shutdown(Shutdown.Running running, Settings.Windows limits) {
    return new Shutdown(running, limits) {
      @Override
      protected boolean drain() {
        return false;
      }
    };
  }
}
