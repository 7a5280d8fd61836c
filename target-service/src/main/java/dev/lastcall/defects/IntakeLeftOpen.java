package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Shutdown;

/** Spends the drain window still ready and still accepting, so the queue never empties. */
final class IntakeLeftOpen extends Parts {
  @Override
  protected Runnable shutdown(Shutdown.Running running) {
    return new Shutdown(running) {
      @Override
      protected void closeIntake() {}

      @Override
      protected boolean drain() {
        return awaitPools(after(service.windows().drain()));
      }
    };
  }
}
