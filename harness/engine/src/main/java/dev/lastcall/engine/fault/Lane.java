package dev.lastcall.engine.fault;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.clock.RunClock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes one injector through its changes. Each lane has its own threads, so that a slow admin call
 * delays no other dependency's faults.
 */
final class Lane {
  private static final long WATCH_NANOS = Duration.ofMillis(10).toNanos();

  private final Injector injector;
  private final List<Injection> injections;
  private final Deque<Change> changes;
  private final Consumer<RuntimeException> failures;
  private final List<Thread> threads = new ArrayList<>();
  private @Nullable Runnable next;

  Lane(
      Injector injector,
      List<Injection> injections,
      List<Change> changes,
      Consumer<RuntimeException> failures) {
    this.injector = injector;
    this.injections = injections;
    this.changes = new ArrayDeque<>(changes);
    this.failures = failures;
  }

  /** Does everything slow that can be done before the first change. */
  void warm() {
    injector.prepare();
    readyNext();
  }

  /** Makes the change that is due at zero, if there is one. */
  void begin() {
    if (changes.element().at() == 0) {
      makeNext();
      injector.beforeLoad();
    }
  }

  void start(RunClock clock) {
    spawn("lastcall-faults", () -> follow(clock));
    spawn("lastcall-fault-watch", this::watch);
  }

  /** Returns once no change is under way. Every admin call has a timeout, so this is bounded. */
  void stop() {
    threads.forEach(Thread::interrupt);
    boolean interrupted = false;
    for (Thread thread : threads) {
      while (thread.isAlive()) {
        try {
          thread.join();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  void finish() {
    try {
      injector.finish(() -> make(Change.CALM, injector.ready(Change.CALM)));
    } catch (RuntimeException e) {
      failures.accept(e);
      make(Change.CALM, () -> {});
    }
  }

  private void follow(RunClock clock) {
    try {
      while (!changes.isEmpty() && !Thread.currentThread().isInterrupted()) {
        clock.parkUntil(changes.element().at());
        makeNext();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void watch() {
    while (!Thread.currentThread().isInterrupted()) {
      injector.watch();
      LockSupport.parkNanos(WATCH_NANOS);
    }
  }

  private void makeNext() {
    make(changes.remove(), requireNonNull(next, "prepare() comes before start()"));
    readyNext();
  }

  private void readyNext() {
    next = changes.isEmpty() ? null : injector.ready(changes.element());
  }

  private void make(Change change, Runnable call) {
    long asked = System.nanoTime();
    call.run();
    long done = System.nanoTime();
    for (Injection injection : injections) {
      injection.note(change, asked, done);
    }
  }

  private void spawn(String name, Runnable work) {
    var thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler(
        (t, e) ->
            failures.accept(e instanceof RuntimeException r ? r : new IllegalStateException(e)));
    threads.add(thread);
    thread.start();
  }
}
