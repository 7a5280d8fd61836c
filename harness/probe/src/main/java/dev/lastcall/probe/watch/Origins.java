package dev.lastcall.probe.watch;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether submitted work is a task's, or plumbing that the task set off in passing. The
 * stack is walked once for each class of work, or once for each pool if the class is a wrapper.
 */
final class Origins {
  enum Role {
    WORK,
    /** A timer or a server's dispatch: no job of the task's, but it hands the task on. */
    RELAY,
    PLUMBING
  }

  /** What has been decided about one source of work. */
  static final class Origin {
    private volatile @Nullable Role role;
    private volatile @Nullable Role threadRole;
    private @Nullable WatchedPool threads;

    private Role role() {
      if (role == null) {
        role = ofCaller(false);
      }
      return role;
    }

    private Role threadRole() {
      if (threadRole == null) {
        threadRole = ofCaller(true);
      }
      return threadRole;
    }

    private synchronized WatchedPool threads() {
      if (threads == null) {
        threads = WatchedPool.threadPerTask();
      }
      return threads;
    }
  }

  static Role role(Object work, WorkClass code, WatchedPool pool) {
    return switch (code.standing) {
      case PLUMBING, EXECUTOR -> Role.PLUMBING;
      case RELAY, CARRIER -> Role.RELAY;
      case WRAPPER -> pool.wrapped.role();
      // A stage is submitted by whoever completes the one before, which says nothing about it.
      case APPLICATION ->
          isStage(work) || WorkLayer.of(Payloads.of(work)).isResumed
              ? Role.WORK
              : code.origin.role();
    };
  }

  /** The pool of the plain threads that run this one's class of work, or null for plumbing. */
  static @Nullable WatchedPool threadsLike(Thread thread) {
    WorkClass code = WorkLayer.of(Payloads.of(thread)).code;
    Role role =
        switch (code.standing) {
          case PLUMBING, EXECUTOR, RELAY, CARRIER -> Role.PLUMBING;
          case WRAPPER -> ofCaller(true);
          case APPLICATION -> code.origin.threadRole();
        };
    return role == Role.WORK ? code.origin.threads() : null;
  }

  private static boolean isStage(Object work) {
    return work instanceof CompletableFuture.AsynchronousCompletionTask
        && !work.getClass().getName().startsWith("java.util.concurrent.CompletableFuture$Async");
  }

  /** A stack trace, since StackWalker's first use would hold a request up for longer. */
  private static Role ofCaller(boolean startsThread) {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      Packages.Standing standing = Packages.standing(frame.getClassName());
      if (standing == Packages.Standing.APPLICATION) {
        break;
      }
      if (standing == Packages.Standing.PLUMBING
          || (startsThread && standing == Packages.Standing.EXECUTOR)) {
        return Role.PLUMBING;
      }
      if (standing == Packages.Standing.CARRIER) {
        return Role.RELAY;
      }
    }
    return Role.WORK;
  }
}
