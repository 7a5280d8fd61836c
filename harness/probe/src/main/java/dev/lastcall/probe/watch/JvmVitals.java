package dev.lastcall.probe.watch;

import static dev.lastcall.probe.log.EventLog.LOG;

import dev.lastcall.probe.log.Format;
import java.util.Set;

/** What befalls the JVM as a whole: a signal, its shutdown, and running out of memory. */
final class JvmVitals {
  private static final int MAX_CAUSES = 8;
  private static final Set<String> TERMINATING =
      Set.of(
          "SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2", "SIGALRM", "SIGABRT",
          "SIGPWR");
  private static final WeakIdentityMap<Boolean> HOOKS = new WeakIdentityMap<>();

  private static volatile boolean signalled;
  private static volatile long signalledAt;

  /** Links the way to the event file's header, while there is still memory to do so. */
  static void prepare() {
    ended(new IllegalStateException());
  }

  /** Allocates nothing. A server or a future may have wrapped the error. */
  static void ended(Throwable thrown) {
    Throwable cause = thrown;
    for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++) {
      if (cause instanceof OutOfMemoryError) {
        LOG.outOfMemory();
        return;
      }
      cause = cause.getCause();
    }
  }

  /** The JVM names the thread that it starts for a signal "SIGTERM handler", or the like. */
  static void dispatched(Thread handler) {
    if (TERMINATING.contains(handler.getName().replace(" handler", ""))) {
      hookStarting(handler);
      signalled();
    }
  }

  static void signalled() {
    synchronized (LOG) {
      if (!signalled) {
        signalledAt = System.nanoTime();
        signalled = true;
        LOG.write(Format.SIGNALLED, 0);
      }
    }
  }

  static void hookStarting(Thread hook) {
    HOOKS.putIfAbsent(hook, true);
    // A dump finds a virtual thread only by its context.
    Context.of(hook);
  }

  static boolean isHook(Thread thread) {
    return HOOKS.get(thread) != null;
  }

  /** The nanoseconds since the signal, or a negative number if none has come. */
  static long sinceSignal(long now) {
    return signalled ? now - signalledAt : -1;
  }
}
