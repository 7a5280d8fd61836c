package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Shutdown;

/** Skips the drain, so work that had time to finish is interrupted. */
final class ShutdownNowAtOnce extends Parts {
  @Override
  protected Runnable shutdown(Shutdown.Running running) {
    return new Shutdown(running) {
      @Override
      protected boolean drain() {
        return false;
      }
    };
  }
}
