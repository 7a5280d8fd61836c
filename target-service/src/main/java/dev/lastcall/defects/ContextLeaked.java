package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.RequestContext;
import dev.lastcall.thumbnails.Task;

/** A worker sets the context only if it has none and never clears it, so it keeps its first. */
final class ContextLeaked extends Parts {
  @Override
  protected RequestContext context() {
    return new RequestContext() {
      @Override
      public void enter(Task task) {
        if (current() == null) {
          super.enter(task);
        }
      }

      @Override
      public void leave() {}
    };
  }
}
