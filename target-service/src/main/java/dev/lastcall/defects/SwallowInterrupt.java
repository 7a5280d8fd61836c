package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.RequestContext;
import dev.lastcall.thumbnails.Settings;
import dev.lastcall.thumbnails.Storage;
import dev.lastcall.thumbnails.Task;
import java.io.IOException;

/** Takes an interrupt for one more passing failure, and tries again. */
final class SwallowInterrupt extends Parts {
  @Override
  protected Storage storage(Settings settings, RequestContext context) {
    Storage storage = super.storage(settings, context);
    return task -> putUntilDone(storage, task);
  }

  private static void putUntilDone(Storage storage, Task task) throws IOException {
    while (true) {
      try {
        storage.put(task);
        return;
      } catch (InterruptedException swallowed) {
        // The flag is now clear, and nothing else remembers the request to stop.
      }
    }
  }
}
