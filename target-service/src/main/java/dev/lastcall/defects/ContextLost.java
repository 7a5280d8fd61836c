package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.RequestContext;
import dev.lastcall.thumbnails.Task;

/** Assumes that a worker sees the request thread's thread-locals. */
final class ContextLost extends Parts {
  @Override
  protected RequestContext context() {
    return new RequestContext() {
      @Override
      public void enter(Task task) {}
    };
  }
}
