package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.SubjectParts.NOTHING;
import static dev.lastcall.engine.probe.subjects.SubjectParts.check;
import static dev.lastcall.engine.probe.subjects.SubjectParts.failing;
import static dev.lastcall.engine.probe.subjects.SubjectParts.finish;
import static dev.lastcall.engine.probe.subjects.SubjectParts.halt;
import static dev.lastcall.engine.probe.subjects.SubjectParts.named;
import static dev.lastcall.engine.probe.subjects.SubjectParts.pool;
import static dev.lastcall.engine.probe.subjects.SubjectParts.until;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lastcall.engine.probe.subjects.SubjectParts.Held;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Work that is delayed, repeated, handed on or woken, on executors and on timers. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class Timings {
  private static TaskRequests requests;

  private Timings() {}

  public static void main(String[] args) throws Exception {
    requests = new TaskRequests();
    codes();
    lineage();
    waking();
    periodic();
    cancelledTimer();
    killedTimer();
    halt();
  }

  private static void codes() throws Exception {
    var pool = pool("codes-");
    Runnable other = () -> check(true);
    requests.as(1, () -> pool.execute(NOTHING));
    requests.as(2, () -> pool.submit(NOTHING));
    requests.as(3, () -> CompletableFuture.runAsync(NOTHING, pool));
    requests.as(4, () -> pool.execute(other));
    requests.as(5, () -> pool.execute(decorated(NOTHING)));
    requests.as(6, () -> pool.execute(decorated(other)));
    finish(pool);
  }

  private static Runnable decorated(Runnable work) {
    return () -> work.run();
  }

  private static void lineage() throws Exception {
    var first = pool("first-");
    var timer = Executors.newScheduledThreadPool(1, named("later-"));
    Executor relayed = CompletableFuture.delayedExecutor(1, MILLISECONDS, timer);
    CountDownLatch done = new CountDownLatch(3);
    Runnable parent =
        () -> {
          timer.schedule(done::countDown, 0, MILLISECONDS);
          timer.schedule(done::countDown, 1, TimeUnit.NANOSECONDS);
        };
    requests.as(10, () -> first.execute(parent));
    requests.as(11, () -> first.execute(() -> relayed.execute(done::countDown)));
    done.await();
    finish(first);
    finish(timer);
  }

  private static void waking() throws Exception {
    interrupt(20, () -> Thread.sleep(60_000));
    Pipe pipe = Pipe.open();
    interrupt(21, () -> pipe.source().read(ByteBuffer.allocate(1)));
    interrupt(22, () -> until(Thread.currentThread()::isInterrupted));
    var pool = pool("self-");
    Callable<Object> interruptsItself =
        () -> {
          Thread.currentThread().interrupt();
          return new LinkedBlockingQueue<>().take();
        };
    requests.as(23, () -> pool.submit(interruptsItself));
    finish(pool);
  }

  private static void interrupt(int task, TaskRequests.Work wait) throws Exception {
    var pool = pool("waking-");
    CountDownLatch began = new CountDownLatch(1);
    Runnable swallower =
        () -> {
          try {
            began.countDown();
            wait.run();
          } catch (Exception swallowed) {
            // The probe must see it all the same.
          }
        };
    requests.as(task, () -> pool.execute(swallower));
    began.await();
    pool.shutdownNow();
    finish(pool);
  }

  private static void periodic() throws Exception {
    var beat = Executors.newScheduledThreadPool(1, named("beat-"));
    Held held = new Held();
    requests.as(30, () -> beat.scheduleWithFixedDelay(held, 0, 1, HOURS));
    held.begun();
    beat.shutdownNow();
    finish(beat);
    for (String name : List.of("noticed-", "unnoticed-")) {
      var pool = Executors.newScheduledThreadPool(1, named(name));
      Future<?> poll = pool.scheduleAtFixedRate(failing("enough"), 0, 1, HOURS);
      pool.submit(() -> until(poll::isDone)).get();
      try {
        check(name.equals("unnoticed-") || poll.get() != null);
      } catch (ExecutionException expected) {
        // This is how the application notices.
      }
      finish(pool);
    }
  }

  private static void cancelledTimer() throws Exception {
    Timer timer = new Timer("cancelled");
    var next = pool("after-timer-");
    Held held = new Held();
    requests.as(40, () -> timer.schedule(task(() -> next.execute(NOTHING)), 0));
    requests.as(41, () -> timer.schedule(task(held), 1));
    TimerTask unwanted = task(NOTHING);
    requests.as(42, () -> timer.schedule(unwanted, 3_600_000));
    requests.as(43, () -> timer.schedule(task(NOTHING), 3_600_000));
    held.begun();
    check(unwanted.cancel());
    timer.cancel();
    requests.as(44, () -> scheduleInVain(timer));
    held.release();
    held.thread.join();
    finish(next);
  }

  private static void scheduleInVain(Timer timer) {
    try {
      timer.schedule(task(NOTHING), 0);
    } catch (IllegalStateException expected) {
      return;
    }
    check(false);
  }

  private static void killedTimer() throws Exception {
    Timer timer = new Timer("killed");
    Held held = new Held();
    timer.schedule(task(held), 0, 3_600_000);
    held.begun().thread.setUncaughtExceptionHandler((dead, e) -> {});
    TimerTask stopped = task(NOTHING);
    timer.scheduleAtFixedRate(stopped, 3_600_000, 1);
    stopped.cancel();
    timer.scheduleAtFixedRate(task(failing("sweep")), 0, 1);
    requests.as(50, () -> timer.schedule(task(NOTHING), 3_600_000));
    held.release();
    held.thread.join();
  }

  private static TimerTask task(Runnable work) {
    return new TimerTask() {
      @Override
      public void run() {
        work.run();
      }
    };
  }
}
