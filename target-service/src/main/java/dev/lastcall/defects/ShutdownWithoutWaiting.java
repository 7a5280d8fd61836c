package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Shutdown;

/** The hook returns straight after {@code shutdown()}, and the JVM halts when it does. */
final class ShutdownWithoutWaiting extends Parts {
  @Override
  protected Runnable shutdown(Shutdown.Running running) {
    return new Shutdown(running) {
      @Override
      public void run() {
        closeIntake();
        shutDownPools();
      }
    };
  }
}
