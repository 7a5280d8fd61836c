package dev.lastcall.probe.watch;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether submitted work is a task's, or plumbing that the task set off in passing. The
 * stack is walked once for each class of work, or once for each pool if the class is a wrapper.
 */
final class Origins {
  enum Role {
    WORK,
    /** A timer that is no job of the task's, but hands the task's work on when it fires. */
    RELAY,
    PLUMBING
  }

  /** What has been decided about one source of work. */
  static final class Origin {
    private final Packages.@Nullable Standing standing;
    private volatile @Nullable Role role;
    private @Nullable WatchedPool threads;

    Origin(Packages.@Nullable Standing standing) {
      this.standing = standing;
    }

    private Role role() {
      Role known = role;
      if (known == null) {
        known = ofCaller();
        role = known;
      }
      return known;
    }

    private synchronized WatchedPool threads() {
      if (threads == null) {
        threads = WatchedPool.threadPerTask();
      }
      return threads;
    }
  }

  private static final ClassValue<Origin> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Origin computeValue(Class<?> type) {
          return new Origin(Packages.standing(type.getName()));
        }
      };

  private Origins() {}

  static Role role(Object work, WatchedPool pool) {
    Origin origin = BY_CLASS.get(Payloads.of(work).getClass());
    return switch (requireNonNull(origin.standing)) {
      case PLUMBING -> Role.PLUMBING;
      case RELAY -> Role.RELAY;
      case WRAPPER -> pool.wrapped.role();
      // A stage is submitted by whoever completes the one before, which says nothing about it.
      case APPLICATION -> isStage(work) ? Role.WORK : origin.role();
    };
  }

  /** The pool of the plain threads that run this one's class of work, or null for plumbing. */
  static @Nullable WatchedPool threadsLike(Thread thread) {
    Origin origin = BY_CLASS.get(Payloads.of(thread).getClass());
    Role role =
        switch (requireNonNull(origin.standing)) {
          case PLUMBING, RELAY -> Role.PLUMBING;
          case WRAPPER -> ofCaller();
          case APPLICATION -> origin.role();
        };
    return role == Role.WORK ? origin.threads() : null;
  }

  private static boolean isStage(Object work) {
    return work instanceof CompletableFuture.AsynchronousCompletionTask
        && !work.getClass().getName().startsWith("java.util.concurrent.CompletableFuture$Async");
  }

  /** A stack trace, since StackWalker's first use would hold a request up for longer. */
  private static Role ofCaller() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      Packages.Standing standing = Packages.standing(frame.getClassName());
      if (standing == Packages.Standing.APPLICATION) {
        break;
      }
      if (standing == Packages.Standing.PLUMBING) {
        return Role.PLUMBING;
      }
    }
    return Role.WORK;
  }
}
