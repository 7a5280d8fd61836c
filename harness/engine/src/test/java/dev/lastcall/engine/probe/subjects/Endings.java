package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.SubjectParts.NOTHING;
import static dev.lastcall.engine.probe.subjects.SubjectParts.check;
import static dev.lastcall.engine.probe.subjects.SubjectParts.failing;
import static dev.lastcall.engine.probe.subjects.SubjectParts.finish;
import static dev.lastcall.engine.probe.subjects.SubjectParts.pool;

import dev.lastcall.engine.probe.subjects.SubjectParts.Held;
import java.lang.reflect.Proxy;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;

/** Programs whose JVM ends badly. The first argument chooses one. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class Endings {
  private static final Semaphore NEVER_FREE = new Semaphore(0);

  private static Object[] hoard;

  private Endings() {}

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "hook" -> stuckHook();
      case "handler" -> stuckHandler();
      case "full" -> fullHeap();
      default -> mention();
    }
  }

  private static void stuckHook() throws Exception {
    var pool = pool("work-");
    Runtime.getRuntime().addShutdownHook(new Thread(Endings::holdUpTheExit, "closer"));
    new TaskRequests()
        .as(
            1,
            () -> {
              new Held().in(pool);
              answerNever();
            });
  }

  /** By reflection, since the compiler warns of this class. */
  private static void stuckHandler() throws Exception {
    Class<?> signal = Class.forName("sun.misc.Signal");
    Class<?> handler = Class.forName("sun.misc.SignalHandler");
    Object stuck =
        Proxy.newProxyInstance(
            Endings.class.getClassLoader(),
            new Class<?>[] {handler},
            (self, method, arguments) -> {
              holdUpTheExit();
              return null;
            });
    Object term = signal.getConstructor(String.class).newInstance("TERM");
    signal.getMethod("handle", signal, handler).invoke(null, term, stuck);
    new TaskRequests().as(1, Endings::answerNever);
  }

  private static void answerNever() {
    NEVER_FREE.acquireUninterruptibly();
  }

  private static void holdUpTheExit() {
    NEVER_FREE.acquireUninterruptibly();
  }

  /** The heap stays full until the JVM halts, which it has therefore prepared. */
  private static void fullHeap() throws Exception {
    Runtime runtime = Runtime.getRuntime();
    runtime.addShutdownHook(new Thread(NOTHING));
    // A future's first failure links code. With a full heap that can fail, and it is never done.
    new FutureTask<>(failing("for practice"), null).run();
    var pool = pool("hoarder-");
    CountDownLatch go = new CountDownLatch(1);
    Future<?> job =
        pool.submit(
            () -> {
              go.await();
              while (true) {
                hoard = new Object[] {hoard};
              }
            });
    check(!job.isDone());
    go.countDown();
    while (!job.isDone()) {
      // Anything else might allocate.
    }
    runtime.halt(0);
  }

  private static void mention() throws Exception {
    var pool = pool("mention-");
    pool.execute(failing("java.lang.OutOfMemoryError: Java heap space"));
    pool.execute(() -> check(new OutOfMemoryError("never thrown").getMessage() != null));
    finish(pool);
  }
}
