package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.SubjectParts.NOTHING;
import static dev.lastcall.engine.probe.subjects.SubjectParts.check;
import static dev.lastcall.engine.probe.subjects.SubjectParts.failing;
import static dev.lastcall.engine.probe.subjects.SubjectParts.finish;
import static dev.lastcall.engine.probe.subjects.SubjectParts.halt;
import static dev.lastcall.engine.probe.subjects.SubjectParts.pool;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lastcall.engine.probe.subjects.SubjectParts.Held;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Hands tasks over through blocking queues, in each way that applications do. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class OwnQueues {
  private static TaskRequests requests;

  private OwnQueues() {}

  public static void main(String[] args) throws Exception {
    requests = new TaskRequests();
    eachKind(10, "array-", new ArrayBlockingQueue<>(5));
    eachKind(12, "linked-", new LinkedBlockingQueue<>());
    eachKind(14, "deque-", new LinkedBlockingDeque<>(7));
    eachKind(16, "priority-", new PriorityBlockingQueue<>());
    workerLoop();
    leftBehind();
    batch();
    delayed();
    startedByATask(30, 31, "own-");
    startedByATask(2_000_000_000, 32, "trial-");
    notHandOvers();
    queueForEachRequest();
    halt();
  }

  /** One item is handed on to a pool, and the other is cleared away. */
  private static void eachKind(int task, String name, BlockingQueue<String> queue)
      throws Exception {
    var next = pool("after-" + name);
    requests.as(task, () -> queue.put("a"));
    requests.as(task + 1, () -> check(queue.offer("b", 1, SECONDS)));
    onThread(
        name,
        () -> {
          check(queue.take().equals("a"));
          next.execute(NOTHING);
          queue.clear();
          check(queue.poll() == null);
          next.execute(NOTHING);
        });
    finish(next);
  }

  private static void workerLoop() throws Exception {
    var queue = new LinkedBlockingQueue<Runnable>();
    var loops = pool("loop-");
    Held held = new Held();
    loops.submit(
        () -> {
          while (true) {
            queue.take().run();
          }
        });
    requests.as(20, () -> queue.add(NOTHING));
    requests.as(21, () -> queue.add(failing("item")));
    finish(loops);
    var stopped = pool("stopped-");
    requests.as(22, () -> queue.add(held));
    stopped.execute(() -> queue.remove().run());
    held.begun();
    stopped.shutdownNow();
    finish(stopped);
  }

  private static void leftBehind() throws Exception {
    var queue = new ArrayBlockingQueue<List<Integer>>(2);
    requests.as(23, () -> check(queue.offer(List.of(23))));
    requests.as(24, () -> check(queue.offer(List.of(24))));
    requests.as(25, () -> check(!queue.offer(List.of(25))));
    requests.as(26, () -> check(queue.remove(List.of(24))));
  }

  private static void delayed() throws Exception {
    var queue = new DelayQueue<Due>();
    requests.as(27, () -> queue.put(new Due(0)));
    requests.as(28, () -> queue.add(new Due(1)));
    onThread("delay-", queue::take);
  }

  private record Due(long hours) implements Delayed {
    @Override
    public long getDelay(TimeUnit unit) {
      return unit.convert(Duration.ofHours(hours));
    }

    @Override
    public int compareTo(Delayed other) {
      return Long.compare(getDelay(SECONDS), other.getDelay(SECONDS));
    }
  }

  private static void batch() throws Exception {
    var queue = new LinkedBlockingQueue<Integer>();
    for (int task : List.of(40, 41, 42)) {
      requests.as(task, () -> queue.add(task));
    }
    var next = pool("flush-");
    onThread(
        "batch-",
        () -> {
          List<Integer> batch = new ArrayList<>(List.of(queue.take()));
          check(queue.drainTo(batch) == 2);
          next.submit(NOTHING).get();
        });
    finish(next);
  }

  private static void startedByATask(int starter, int task, String name) throws Exception {
    var queue = new LinkedBlockingQueue<Runnable>();
    var next = pool("after-" + name);
    Thread worker = thread(name, () -> next.execute(queue.take()));
    requests.as(starter, worker::start);
    requests.as(task, () -> queue.add(NOTHING));
    worker.join();
    finish(next);
  }

  private static void notHandOvers() throws Exception {
    var connections = new ArrayBlockingQueue<>(1, false, List.of(new Object()));
    requests.as(50, () -> connections.put(connections.take()));
    var buffers = new LinkedBlockingQueue<Object>();
    requests.as(51, () -> check(buffers.poll() == null && buffers.offer(new Object())));
    var pool = pool("completion-");
    requests.as(52, () -> new ExecutorCompletionService<>(pool).submit(NOTHING, 1));
    requests.as(53, () -> pool.getQueue().add(NOTHING));
    finish(pool);
  }

  private static void queueForEachRequest() throws Exception {
    requests.as(
        60,
        () -> {
          for (int i = 0; i < 100; i++) {
            var reply = new LinkedBlockingDeque<Integer>(1);
            reply.push(i);
            check(reply.pop() == i);
          }
        });
    // The server's one thread has left the last handler once it serves another request.
    requests.as(null, () -> {});
  }

  private static void onThread(String name, TaskRequests.Work work) throws InterruptedException {
    Thread thread = thread(name, work);
    thread.start();
    thread.join();
  }

  private static Thread thread(String name, TaskRequests.Work work) {
    return new Thread(
        () -> {
          try {
            work.run();
          } catch (Exception e) {
            throw new IllegalStateException(e);
          }
        },
        name + 1);
  }
}
