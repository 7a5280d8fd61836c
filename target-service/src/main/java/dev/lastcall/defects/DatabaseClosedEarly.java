package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Shutdown;

/** Closes the database while the draining tasks still need it. */
final class DatabaseClosedEarly extends Parts {
  @Override
  protected Runnable shutdown(Shutdown.Running running) {
    return new Shutdown(running) {
      @Override
      protected boolean drain() {
        service.store().close();
        return super.drain();
      }
    };
  }
}
