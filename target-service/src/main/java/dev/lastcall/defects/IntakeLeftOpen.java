package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Settings;
import dev.lastcall.thumbnails.Shutdown;

/** Spends the drain window still ready and still accepting, so the queue never empties. */
final class IntakeLeftOpen extends Parts {
  @Override
  protected Runnable shutdown(Shutdown.Running running, Settings.Windows limits) {
    return new Shutdown(running, limits) {
      @Override
      protected void closeIntake() {}

      @Override
      protected boolean drain() {
        return awaitPools(after(windows.drain()));
      }
    };
  }
}
