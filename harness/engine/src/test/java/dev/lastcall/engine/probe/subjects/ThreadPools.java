package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.SubjectParts.NOTHING;
import static dev.lastcall.engine.probe.subjects.SubjectParts.check;
import static dev.lastcall.engine.probe.subjects.SubjectParts.failing;
import static dev.lastcall.engine.probe.subjects.SubjectParts.finish;
import static dev.lastcall.engine.probe.subjects.SubjectParts.halt;
import static dev.lastcall.engine.probe.subjects.SubjectParts.named;
import static dev.lastcall.engine.probe.subjects.SubjectParts.pool;
import static dev.lastcall.engine.probe.subjects.SubjectParts.refused;

import dev.lastcall.engine.probe.subjects.SubjectParts.Held;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;

/** Takes jobs to every end that a ThreadPoolExecutor has for them, each in a pool of its own. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class ThreadPools {
  private final TaskRequests requests;

  private ThreadPools(TaskRequests requests) {
    this.requests = requests;
  }

  public static void main(String[] args) throws Exception {
    ThreadPools pools = new ThreadPools(new TaskRequests(pool("server-")));
    pools.trial();
    pools.failures();
    pools.policies();
    pools.stop();
    pools.interruptBeforeStart();
    pools.removals();
    pools.hops();
    pools.crowd();
    pools.leftBehind();
    halt();
  }

  private void trial() throws Exception {
    var pool = pool("trial-");
    requests.as(2_000_000_000, () -> pool.submit(failing("same")));
    requests.as(1, () -> pool.submit(failing("same")));
    finish(pool);
  }

  private void failures() throws Exception {
    var pool = pool("failures-");
    requests.as(1, () -> pool.execute(failing("executed")));
    requests.as(2, () -> pool.submit(failing("submitted")));
    requests.as(3, () -> pool.invokeAll(List.of(() -> 1, Executors.callable(failing("invoked")))));
    requests.as(4, () -> CompletableFuture.runAsync(failing("async"), pool));
    requests.as(5, () -> new ExecutorCompletionService<>(pool).submit(failing("queued"), 1));
    requests.as(6, () -> pool.submit(() -> new FutureTask<>(failing("its own affair"), 1).run()));
    requests.as(7, () -> CompletableFuture.completedFuture(1).thenRunAsync(failing("stage"), pool));
    finish(pool);
  }

  private void policies() throws Exception {
    overflow(pool("abort-", 1, new ThreadPoolExecutor.AbortPolicy()));
    overflow(pool("discard-", 1, new ThreadPoolExecutor.DiscardPolicy()));
    overflow(pool("oldest-", 1, new ThreadPoolExecutor.DiscardOldestPolicy()));
    overflow(pool("caller-", 1, new ThreadPoolExecutor.CallerRunsPolicy()));
    overflow(pool("custom-", 1, new Shrug()));
    var inner = new ThreadPoolExecutor.CallerRunsPolicy();
    overflow(pool("wrapped-", 1, (work, pool) -> inner.rejectedExecution(work, pool)));
    overflow(
        new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingDeque<>(1),
            named("deque-"),
            new ThreadPoolExecutor.DiscardOldestPolicy()));
    overflow(
        pool(
            "requeue-",
            1,
            (work, pool) -> {
              if (!pool.isShutdown()) {
                pool.getQueue().poll();
                pool.getQueue().add(work);
              }
            }));
  }

  private static final class Shrug implements RejectedExecutionHandler {
    @Override
    public void rejectedExecution(Runnable work, ThreadPoolExecutor pool) {}
  }

  /** Task 1 runs, 2 waits, 3 finds no room and 4 comes after shutdown. 2 to 4 share a runnable. */
  private void overflow(ThreadPoolExecutor pool) throws Exception {
    TaskRequests.Work offer =
        pool.getRejectedExecutionHandler() instanceof ThreadPoolExecutor.AbortPolicy
            ? () -> refused(() -> pool.execute(NOTHING))
            : () -> pool.execute(NOTHING);
    Held held = new Held();
    requests.as(1, () -> held.in(pool));
    requests.as(2, () -> pool.execute(NOTHING));
    requests.as(3, offer);
    held.release();
    finish(pool);
    requests.as(4, offer);
  }

  private void stop() throws Exception {
    var pool = pool("stop-");
    requests.as(1, () -> new Held().in(pool));
    requests.as(2, () -> pool.execute(NOTHING));
    requests.as(3, () -> pool.execute(NOTHING));
    pool.shutdown();
    check(pool.shutdownNow().equals(List.of(NOTHING, NOTHING)));
    finish(pool);
  }

  private void interruptBeforeStart() throws Exception {
    Held dequeued = new Held();
    var pool =
        new ThreadPoolExecutor(
            1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), named("early-")) {
          @Override
          protected void beforeExecute(Thread thread, Runnable work) {
            dequeued.run();
          }
        };
    requests.as(1, () -> pool.execute(NOTHING));
    dequeued.begun();
    pool.shutdownNow();
    finish(pool);
  }

  private void removals() throws Exception {
    var pool = pool("removals-");
    Held held = new Held();
    AtomicReference<Future<?>> running = new AtomicReference<>();
    requests.as(1, () -> running.set(pool.submit(held)));
    held.begun();
    requests.as(2, () -> pool.submit(NOTHING).cancel(false));
    requests.as(3, () -> pool.execute(NOTHING));
    check(pool.remove(NOTHING) && !pool.remove(NOTHING));
    requests.as(4, () -> pool.execute(NOTHING));
    pool.getQueue().drainTo(new ArrayList<>());
    requests.as(5, () -> pool.submit(NOTHING).cancel(false));
    requests.as(6, () -> pool.execute(() -> Thread.currentThread().interrupt()));
    running.get().cancel(true);
    pool.setMaximumPoolSize(7);
    finish(pool);
  }

  private void hops() throws Exception {
    var first = pool("first-");
    var second = pool("second-");
    Runnable hop = () -> second.execute(NOTHING);
    for (Object task : Arrays.asList(1, null, 2, "two", -5, 99_999)) {
      requests.as(task, () -> first.execute(hop));
    }
    first.execute(hop);
    finish(first);
    finish(second);
  }

  /** Four threads press one runnable on a pool with room for three. */
  private void crowd() throws Exception {
    var pool = pool("crowd-", 2, new ThreadPoolExecutor.DiscardPolicy());
    var crowd = Executors.newFixedThreadPool(4);
    AtomicInteger ran = new AtomicInteger();
    Runnable same = ran::incrementAndGet;
    for (int i = 0; i < 4; i++) {
      crowd.execute(() -> IntStream.range(0, 5_000).forEach(n -> pool.execute(same)));
    }
    finish(crowd);
    finish(pool);
    System.out.print(ran);
  }

  private void leftBehind() throws Exception {
    var pool = pool("behind-");
    requests.as(1, () -> new Held().in(pool));
    requests.as(2, () -> pool.execute(NOTHING));
    var last = pool("last-");
    requests.as(3, () -> last.execute(NOTHING));
    finish(last);
  }
}
