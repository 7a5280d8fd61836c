package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.SubjectParts.NOTHING;
import static dev.lastcall.engine.probe.subjects.SubjectParts.check;
import static dev.lastcall.engine.probe.subjects.SubjectParts.failing;
import static dev.lastcall.engine.probe.subjects.SubjectParts.finish;
import static dev.lastcall.engine.probe.subjects.SubjectParts.halt;
import static dev.lastcall.engine.probe.subjects.SubjectParts.named;
import static dev.lastcall.engine.probe.subjects.SubjectParts.pool;
import static dev.lastcall.engine.probe.subjects.SubjectParts.refused;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lastcall.engine.probe.subjects.SubjectParts.Held;
import io.netty.util.concurrent.DefaultEventExecutorGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.smallrye.context.SmallRyeManagedExecutor;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.logging.LogManager;
import org.jboss.threads.EnhancedQueueExecutor;

/** Runs the libraries that have executors of their own in one JVM, since each start is slow. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class Libraries {
  private Libraries() {}

  public static void main(String[] args) {
    try {
      LogManager.getLogManager().reset();
      TaskRequests requests = new TaskRequests();
      GuavaSweep.run();
      ReactorTasks.run(requests);
      CoroutineTasks.run(requests);
      netty(requests);
      LibrarySweeps.run(requests);
      jboss(requests);
      managed(requests);
      VertxTasks.run();
      halt();
    } catch (Exception | LinkageError e) {
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  private static void netty(TaskRequests requests) throws Exception {
    var group = new DefaultEventExecutorGroup(2, new DefaultThreadFactory("group"));
    var next = pool("after-group-");
    CountDownLatch due = new CountDownLatch(1);
    requests.as(40, () -> group.execute(() -> next.execute(NOTHING)));
    requests.as(42, () -> group.submit(failing("submitted")));
    requests.as(43, () -> group.schedule(due::countDown, 20, MILLISECONDS));
    requests.as(44, () -> group.schedule(NOTHING, 1, HOURS));
    due.await();
    // Last, since this ends its executor.
    requests.as(41, () -> group.execute(failing("executed")));
    group.shutdownGracefully(0, 30, SECONDS).sync();
    requests.as(45, () -> refused(() -> group.execute(NOTHING)));
    finish(next);
  }

  private static void managed(TaskRequests requests) throws Exception {
    var whole = pool("managed-");
    var managed =
        SmallRyeManagedExecutor.builder()
            .withExecutorService(whole)
            .maxAsync(1)
            .maxQueued(2)
            .build();
    Held held = new Held();
    requests.as(60, () -> managed.execute(held));
    held.begun();
    requests.as(61, () -> managed.runAsync(failing("async")));
    requests.as(62, () -> managed.execute(failing("executed")));
    requests.as(63, () -> refused(() -> managed.execute(NOTHING)));
    whole.shutdown();
    held.release();
    finish(whole);
  }

  private static void jboss(TaskRequests requests) throws Exception {
    var executor =
        new EnhancedQueueExecutor.Builder()
            .setCorePoolSize(1)
            .setMaximumPoolSize(1)
            .setMaximumQueueSize(2)
            .setThreadFactory(named("jboss-"))
            .build();
    Held held = new Held();
    Semaphore drained = new Semaphore(0);
    // Or the interrupted worker could take a waiting task before the drain does.
    Runnable holdsOn =
        () -> {
          held.run();
          drained.acquireUninterruptibly();
        };
    requests.as(50, () -> executor.submit(NOTHING).get());
    requests.as(51, () -> executor.execute(failing("executed")));
    requests.as(52, () -> executor.execute(holdsOn));
    held.begun();
    requests.as(53, () -> executor.execute(() -> check(false)));
    requests.as(54, () -> executor.execute(NOTHING));
    requests.as(55, () -> refused(() -> executor.execute(failing("never"))));
    check(executor.shutdownNow().size() == 2);
    drained.release();
    check(executor.awaitTermination(30, SECONDS));
  }
}
