package dev.lastcall.engine.fault;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.runtime.Waiting;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes one injector through its changes. Each has its own threads, so that a slow admin call
 * delays no other dependency's faults.
 */
final class InjectorThreads {
  private static final long WATCH_MICROS = 10_000;

  private final Injector injector;
  private final List<Injection> injections;
  private final Deque<FaultChange> changes;
  private final Consumer<RuntimeException> failures;
  private final List<Thread> threads = new ArrayList<>();
  private final CountDownLatch stopped = new CountDownLatch(1);
  private @Nullable Runnable next;
  private boolean warmed;

  InjectorThreads(
      Injector injector, List<Injection> injections, Consumer<RuntimeException> failures) {
    this.injector = injector;
    this.injections = injections;
    changes = new ArrayDeque<>(FaultChange.plan(injections));
    this.failures = failures;
  }

  /** Does everything slow that can be done before the first change. */
  void warm() {
    if (!warmed) {
      warmed = true;
      injector.witnesses().forEach(Witness::prepare);
      readyNext();
    }
  }

  /** Makes the change that is due at zero, if there is one. */
  void begin() {
    if (changes.element().at() == 0) {
      makeNext();
      injector.witnesses().forEach(Witness::beforeLoad);
    }
  }

  void start(RunClock clock) {
    spawn("lastcall-faults", () -> follow(clock));
    spawn("lastcall-fault-watch", this::watch);
  }

  /** Waits until no change is under way, unless interrupted. Every admin call has a deadline. */
  void stop() {
    stopped.countDown();
    try {
      for (Thread thread : threads) {
        thread.join();
      }
    } catch (InterruptedException e) {
      threads.forEach(Thread::interrupt);
      Thread.currentThread().interrupt();
    }
  }

  /** Lifts every fault, and gathers the last evidence. */
  void finish() {
    if (!warmed) {
      return;
    }
    try {
      try {
        injector.witnesses().forEach(Witness::lastLook);
      } finally {
        make(FaultChange.CALM, injector.ready(FaultChange.CALM));
      }
      injector.witnesses().forEach(Witness::conclude);
    } catch (RuntimeException e) {
      failures.accept(e);
      make(FaultChange.CALM, () -> {});
    }
  }

  private void follow(RunClock clock) {
    while (!changes.isEmpty() && rested(changes.element().at() - clock.now())) {
      makeNext();
    }
  }

  private void watch() {
    do {
      injector.witnesses().forEach(Witness::watch);
    } while (rested(WATCH_MICROS));
  }

  /** Lets the time pass, and tells whether to go on. */
  private boolean rested(long micros) {
    try {
      return !stopped.await(micros, TimeUnit.MICROSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private void makeNext() {
    make(changes.remove(), requireNonNull(next, "prepare() comes before start()"));
    readyNext();
  }

  private void readyNext() {
    next = changes.isEmpty() ? null : injector.ready(changes.element());
  }

  private void make(FaultChange change, Runnable call) {
    long asked = System.nanoTime();
    call.run();
    long done = System.nanoTime();
    for (Injection injection : injections) {
      injection.note(change, asked, done);
    }
  }

  private void spawn(String name, Runnable work) {
    Thread thread = Waiting.daemons(name).newThread(work);
    thread.setUncaughtExceptionHandler(
        (t, e) ->
            failures.accept(e instanceof RuntimeException r ? r : new IllegalStateException(e)));
    threads.add(thread);
    thread.start();
  }
}
