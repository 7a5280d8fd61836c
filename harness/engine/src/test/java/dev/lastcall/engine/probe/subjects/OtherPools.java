package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.SubjectParts.NOTHING;
import static dev.lastcall.engine.probe.subjects.SubjectParts.failing;
import static dev.lastcall.engine.probe.subjects.SubjectParts.finish;
import static dev.lastcall.engine.probe.subjects.SubjectParts.halt;
import static dev.lastcall.engine.probe.subjects.SubjectParts.named;
import static dev.lastcall.engine.probe.subjects.SubjectParts.pool;
import static dev.lastcall.engine.probe.subjects.SubjectParts.refused;
import static dev.lastcall.engine.probe.subjects.SubjectParts.until;

import dev.lastcall.engine.probe.subjects.SubjectParts.Held;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Timer;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Uses the JDK's other executors, plain threads and the JDK's own plumbing. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class OtherPools {
  private final TaskRequests requests;

  private OtherPools(TaskRequests requests) {
    this.requests = requests;
  }

  public static void main(String[] args) throws Exception {
    OtherPools pools = new OtherPools(new TaskRequests());
    pools.scheduled();
    pools.forkJoin();
    pools.defaultExecutor();
    pools.plainThreads();
    pools.plumbing();
    if (Runtime.version().feature() >= 21) {
      pools.virtualThreads();
    }
    if (Runtime.version().feature() >= 25) {
      pools.forkJoinSchedules();
    }
    halt();
  }

  private static final class DiesOnThirdRun implements Runnable {
    private int runs;

    @Override
    public void run() {
      if (++runs == 3) {
        throw new IllegalStateException("third");
      }
    }
  }

  private void scheduled() throws Exception {
    var pool = new ScheduledThreadPoolExecutor(1, named("scheduled-"));
    requests.as(1, () -> pool.schedule(NOTHING, 1, TimeUnit.MILLISECONDS).get());
    requests.as(2, () -> pool.execute(failing("once")));
    requests.as(3, () -> pool.schedule(NOTHING, 1, TimeUnit.HOURS).cancel(false));
    requests.as(4, () -> pool.schedule(NOTHING, 1, TimeUnit.HOURS));
    var dying = pool.scheduleAtFixedRate(new DiesOnThirdRun(), 0, 1, TimeUnit.MILLISECONDS);
    until(dying::isDone);
    CountDownLatch twice = new CountDownLatch(2);
    requests.as(
        5, () -> pool.scheduleWithFixedDelay(twice::countDown, 0, 1, TimeUnit.MILLISECONDS));
    twice.await();
    pool.shutdownNow();
    finish(pool);
  }

  private void forkJoin() throws Exception {
    var pool = new ForkJoinPool(1);
    requests.as(1, () -> pool.submit(() -> IntStream.range(0, 999).parallel().sum()));
    requests.as(2, () -> pool.submit(failing("forked")));
    requests.as(3, () -> CompletableFuture.runAsync(failing("async"), pool));
    ForkJoinTask<?> cancelled = ForkJoinTask.adapt(NOTHING);
    cancelled.cancel(false);
    requests.as(7, () -> pool.execute(cancelled));
    until(pool::isQuiescent);
    requests.as(4, () -> new Held().in(pool));
    requests.as(5, () -> pool.execute(NOTHING));
    pool.shutdownNow();
    finish(pool);
    requests.as(6, () -> refused(() -> pool.execute(NOTHING)));
  }

  private void defaultExecutor() throws Exception {
    CompletableFuture<Thread> runner = new CompletableFuture<>();
    Runnable work =
        () -> {
          runner.complete(Thread.currentThread());
          throw new IllegalStateException("default");
        };
    requests.as(10, () -> CompletableFuture.runAsync(work));
    if (runner.get() instanceof ForkJoinWorkerThread worker) {
      until(worker.getPool()::isQuiescent);
    } else {
      runner.get().join();
    }
    requests.as(11, () -> new Held().in(ForkJoinPool.commonPool()).release());
    ForkJoinPool.commonPool().shutdown();
  }

  private void plainThreads() throws Exception {
    var next = pool("after-thread-");
    for (int task = 20; task < 22; task++) {
      requests.as(task, () -> run(new Thread(() -> next.execute(NOTHING), "plain-1")));
    }
    requests.as(22, () -> run(named("throwing-").newThread(failing("uncaught"))));
    requests.as(
        23,
        () ->
            run(
                new Thread("subclass") {
                  @Override
                  public void run() {}
                }));
    run(new Thread(NOTHING, "no-request"));
    finish(next);
  }

  private static void run(Thread thread) throws InterruptedException {
    thread.start();
    thread.join();
  }

  private void plumbing() throws Exception {
    var own = pool("own-");
    var server =
        com.sun.net.httpserver.HttpServer.create(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.start();
    var get =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.getAddress().getPort()))
            .timeout(Duration.ofSeconds(30))
            .build();
    Callable<Object> calls =
        () -> {
          new Timer("lazy-timer", true).cancel();
          HttpClient client = HttpClient.newHttpClient();
          client.send(get, HttpResponse.BodyHandlers.discarding());
          return client
              .sendAsync(get, HttpResponse.BodyHandlers.discarding())
              .orTimeout(30, TimeUnit.SECONDS)
              .get();
        };
    requests.as(30, () -> own.submit(calls).get());
    var later = CompletableFuture.delayedExecutor(1, TimeUnit.MILLISECONDS, own);
    requests.as(31, () -> CompletableFuture.runAsync(NOTHING, later).get());
    finish(own);
  }

  private void virtualThreads() throws Exception {
    var pool =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    CompletableFuture<Thread> runner = new CompletableFuture<>();
    Callable<Object> sleeper =
        () -> {
          runner.complete(Thread.currentThread());
          Thread.sleep(1);
          throw new IOException("virtual");
        };
    requests.as(40, () -> pool.submit(sleeper));
    runner.get().join();
    requests.as(41, () -> new Held().in(pool));
    pool.shutdownNow();
    finish(pool);
    requests.as(42, () -> refused(() -> pool.submit(NOTHING)));
    var start = Thread.class.getMethod("startVirtualThread", Runnable.class);
    Runnable nap = () -> LockSupport.parkNanos(1000);
    requests.as(43, () -> ((Thread) start.invoke(null, nap)).join());
  }

  private void forkJoinSchedules() throws Exception {
    ExecutorService forks = new ForkJoinPool(1);
    var pool = (ScheduledExecutorService) forks;
    requests.as(50, () -> pool.schedule(NOTHING, 1, TimeUnit.MILLISECONDS));
    until(pool.scheduleAtFixedRate(new DiesOnThirdRun(), 0, 1, TimeUnit.MILLISECONDS)::isDone);
    Held after = new Held().in(pool);
    after.release();
    finish(pool);
  }
}
