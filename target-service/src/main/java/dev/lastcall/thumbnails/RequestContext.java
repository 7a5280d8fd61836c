package dev.lastcall.thumbnails;

import org.jspecify.annotations.Nullable;

/** The id of the request that the current thread works for, as logs and clients look it up. */
public class RequestContext {
  public static final String HEADER = "X-Request-Id";

  private static final ThreadLocal<String> CURRENT = new ThreadLocal<>();

  public @Nullable String current() {
    return CURRENT.get();
  }

  /** Called on a worker before each task: a pool's threads inherit nothing from the submitter. */
  public void enter(Task task) {
    CURRENT.set(task.requestId());
  }

  /** Called on a worker after each task, since the thread goes on to another. */
  public void leave() {
    CURRENT.remove();
  }
}
