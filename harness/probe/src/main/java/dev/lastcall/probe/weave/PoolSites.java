package dev.lastcall.probe.weave;

import static dev.lastcall.probe.watch.Signal.CALLBACK_RUNNING;
import static dev.lastcall.probe.watch.Signal.CALLER_RUNNING;
import static dev.lastcall.probe.watch.Signal.DELAYING;
import static dev.lastcall.probe.watch.Signal.DISCARDING;
import static dev.lastcall.probe.watch.Signal.DRAINED;
import static dev.lastcall.probe.watch.Signal.ERROR_PASSING;
import static dev.lastcall.probe.watch.Signal.ERROR_TAKEN;
import static dev.lastcall.probe.watch.Signal.EVICTED;
import static dev.lastcall.probe.watch.Signal.FORK_CANCELLED;
import static dev.lastcall.probe.watch.Signal.FORK_FAILED;
import static dev.lastcall.probe.watch.Signal.FORK_RAN;
import static dev.lastcall.probe.watch.Signal.FORK_RUNNING;
import static dev.lastcall.probe.watch.Signal.FUTURE_CANCELLED;
import static dev.lastcall.probe.watch.Signal.FUTURE_FAILED;
import static dev.lastcall.probe.watch.Signal.FUTURE_READ;
import static dev.lastcall.probe.watch.Signal.HANDLER_RETURNED;
import static dev.lastcall.probe.watch.Signal.INTERRUPTING;
import static dev.lastcall.probe.watch.Signal.OFFERED;
import static dev.lastcall.probe.watch.Signal.OFFERING;
import static dev.lastcall.probe.watch.Signal.POLICY_LEFT;
import static dev.lastcall.probe.watch.Signal.POLLED;
import static dev.lastcall.probe.watch.Signal.QUEUE_DRAINED;
import static dev.lastcall.probe.watch.Signal.REMOVED;
import static dev.lastcall.probe.watch.Signal.REPEATING;
import static dev.lastcall.probe.watch.Signal.RESIZED;
import static dev.lastcall.probe.watch.Signal.SHUTDOWN;
import static dev.lastcall.probe.watch.Signal.SHUTDOWN_NOW;
import static dev.lastcall.probe.watch.Signal.SPAWNED;
import static dev.lastcall.probe.watch.Signal.SPAWNING;
import static dev.lastcall.probe.watch.Signal.STAGE_FAILED;
import static dev.lastcall.probe.watch.Signal.TERMINATED;
import static dev.lastcall.probe.watch.Signal.THREAD_ENDING;
import static dev.lastcall.probe.watch.Signal.THREAD_STARTED;
import static dev.lastcall.probe.watch.Signal.THREAD_STARTING;
import static dev.lastcall.probe.watch.Signal.THREAD_WORK_DONE;
import static dev.lastcall.probe.watch.Signal.TIMED;
import static dev.lastcall.probe.watch.Signal.TIMER_CANCELLED;
import static dev.lastcall.probe.watch.Signal.TIMER_ENDING;
import static dev.lastcall.probe.watch.Signal.TIMER_STOPPED;
import static dev.lastcall.probe.watch.Signal.WORKER_RAN;
import static dev.lastcall.probe.watch.Signal.WORKER_RUNNING;
import static dev.lastcall.probe.watch.Signal.WORKER_STARTING;
import static dev.lastcall.probe.weave.Site.NOTHING;
import static dev.lastcall.probe.weave.Site.TOP;
import static dev.lastcall.probe.weave.Site.after;
import static dev.lastcall.probe.weave.Site.before;
import static dev.lastcall.probe.weave.Site.entry;
import static dev.lastcall.probe.weave.Site.exit;
import static dev.lastcall.probe.weave.Site.longAt;
import static dev.lastcall.probe.weave.Site.returning;
import static dev.lastcall.probe.weave.Site.returningTrue;

import java.util.List;

/** Where the JDK's executors, futures and threads are woven, for Java 17 to 25. */
final class PoolSites {
  private static final String CONCURRENT = "java/util/concurrent/";
  private static final String POOL = CONCURRENT + "ThreadPoolExecutor";
  private static final String POLICY = "rejectedExecution(";

  private PoolSites() {}

  static void addTo(SiteTable table) {
    threadPools(table);
    timers(table);
    policiesAndQueues(table);
    forkJoin(table);
    futures(table);
    threadPerTask(table);
    threads(table);
  }

  private static void threadPools(SiteTable table) {
    table
        .in(POOL)
        .around("execute(", 1, OFFERING, OFFERED)
        .add(returning("reject(", NOTHING, HANDLER_RETURNED))
        .add(before("addWorker(", "start", TOP, WORKER_STARTING))
        // Subclasses override beforeExecute and afterExecute, so the calls are woven instead.
        .add(before("runWorker(", "run", TOP, WORKER_RUNNING))
        .add(before("runWorker(", "afterExecute", TOP, WORKER_RAN))
        .add(returningTrue("remove(", 1, REMOVED))
        .add(returning("drainQueue(", TOP, DRAINED))
        .add(entry("shutdown(", NOTHING, SHUTDOWN))
        .add(entry("shutdownNow(", NOTHING, SHUTDOWN_NOW))
        .add(before("tryTerminate(", "terminated", NOTHING, TERMINATED))
        .add(returning("setCorePoolSize(", NOTHING, RESIZED))
        .add(returning("setMaximumPoolSize(", NOTHING, RESIZED))
        .add(returning("setRejectedExecutionHandler(", NOTHING, RESIZED));
    // shutdownNow() skips a thread whose flag is set, but its job has been told all the same.
    table
        .in(POOL + "$Worker")
        .add(before("interruptIfStarted(", "isInterrupted", TOP, INTERRUPTING));
    table
        .in(CONCURRENT + "ScheduledThreadPoolExecutor")
        .around("schedule(", longAt(2), DELAYING, TIMED)
        .around("delayedExecute(", 1, OFFERING, OFFERED);
  }

  private static void timers(SiteTable table) {
    String once = "schedule(Ljava/util/TimerTask;";
    table
        .in("java/util/Timer")
        .around(once + "J)", longAt(2), DELAYING, TIMED)
        .around(once + "Ljava/util/Date;)", 2, DELAYING, TIMED)
        .around("sched(", longAt(4), REPEATING, TIMED)
        .around("sched(", 1, OFFERING, OFFERED)
        .add(before("cancel(", "clear", TOP, TIMER_CANCELLED));
    table.in("java/util/TimerTask").add(returningTrue("cancel(", NOTHING, FUTURE_CANCELLED));
    table
        .in("java/util/TimerThread")
        .add(before("mainLoop(", "run", TOP, WORKER_RUNNING))
        .add(after("mainLoop(", "run", NOTHING, WORKER_RAN))
        .add(exit("mainLoop(", TIMER_STOPPED))
        .add(before("run(", "clear", TOP, TIMER_ENDING));
  }

  private static void policiesAndQueues(SiteTable table) {
    table.in(POOL + "$DiscardPolicy").add(entry(POLICY, NOTHING, DISCARDING));
    table
        .in(POOL + "$CallerRunsPolicy")
        .add(before(POLICY, "run", NOTHING, CALLER_RUNNING))
        .add(exit(POLICY, POLICY_LEFT));
    table
        .in(POOL + "$DiscardOldestPolicy")
        .add(after(POLICY, "poll", TOP, EVICTED))
        .add(exit(POLICY, POLICY_LEFT));
    for (String queue : List.of("LinkedBlockingQueue", "ArrayBlockingQueue")) {
      table
          .in(CONCURRENT + queue)
          .add(returning("poll()", TOP, POLLED))
          .add(returning("drainTo(Ljava/util/Collection;I", 1, QUEUE_DRAINED));
    }
  }

  private static void forkJoin(SiteTable table) {
    table
        .in(CONCURRENT + "ForkJoinPool")
        .aroundOneOf("submit", "externalSubmit(", 1, OFFERING, OFFERED)
        .aroundOneOf("submit", "poolSubmit(Z", 2, OFFERING, OFFERED)
        .aroundOneOf("", "schedule(", longAt(2), DELAYING, TIMED)
        .aroundOneOf("", "scheduleDelayedTask(", 1, OFFERING, OFFERED)
        .add(entry("shutdown(", NOTHING, SHUTDOWN))
        .add(entry("close(", NOTHING, SHUTDOWN).optional())
        .add(entry("shutdownNow(", NOTHING, SHUTDOWN_NOW))
        .add(before("tryTerminate(", "lock", NOTHING, TERMINATED).oneOf("termination"))
        .add(before("tryTerminate(", "close", NOTHING, TERMINATED).oneOf("termination"))
        // A waiter may see the new state before the terminating thread reaches those calls.
        .add(returningTrue("awaitTermination(", NOTHING, TERMINATED))
        .add(returning("close(", NOTHING, TERMINATED).optional());
    table
        .in(CONCURRENT + "ForkJoinTask")
        .around("doExec(", NOTHING, FORK_RUNNING, FORK_RAN)
        .add(entry("getException(Z", NOTHING, FUTURE_READ).optional())
        .add(entry("trySetThrown(", 1, FORK_FAILED))
        .add(entry("trySetCancelled(", NOTHING, FORK_CANCELLED));
  }

  private static void futures(SiteTable table) {
    table
        .in(CONCURRENT + "FutureTask")
        .add(entry("report(", NOTHING, FUTURE_READ))
        .add(exit("report(", ERROR_TAKEN))
        .add(entry("exceptionNow(", NOTHING, FUTURE_READ).optional())
        .add(entry("setException(", 1, FUTURE_FAILED))
        .add(before("cancel(", "finishCompletion", NOTHING, FUTURE_CANCELLED));
    table
        .in(CONCURRENT + "CompletableFuture")
        .add(entry("completeThrowable(Ljava/lang/Throwable;)", 1, STAGE_FAILED))
        .add(exit("static reportGet(", ERROR_TAKEN))
        .add(exit("static reportJoin(", ERROR_TAKEN))
        .add(before("uniHandle(", "apply", TOP, ERROR_TAKEN))
        .add(before("uniExceptionally(", "apply", TOP, ERROR_TAKEN))
        .add(before("uniComposeExceptionallyStage(", "apply", TOP, ERROR_TAKEN))
        .add(before("uniWhenComplete(", "accept", TOP, ERROR_PASSING))
        .add(before("uniWhenComplete(", "accept", 2, CALLBACK_RUNNING));
    table
        .in(CONCURRENT + "CompletableFuture$UniComposeExceptionally")
        .add(before("tryFire(", "apply", TOP, ERROR_TAKEN));
    for (String task : List.of("$AsyncRun", "$AsyncSupply")) {
      table
          .in(CONCURRENT + "CompletableFuture" + task)
          .add(before("run(", "completeThrowable", TOP, FUTURE_FAILED));
    }
  }

  private static void threadPerTask(SiteTable table) {
    table
        .in(CONCURRENT + "CompletableFuture$ThreadPerTaskExecutor")
        .around("execute(", 1, SPAWNING, SPAWNED);
    table
        .in(CONCURRENT + "ThreadPerTaskExecutor")
        .around("start(Ljava/lang/Runnable;", 1, SPAWNING, SPAWNED)
        .around("submit(Ljava/util/concurrent/Callable;", 1, SPAWNING, SPAWNED)
        .add(entry("taskComplete(", 1, THREAD_WORK_DONE))
        .add(entry("shutdown(", NOTHING, SHUTDOWN))
        .add(entry("close(", NOTHING, SHUTDOWN))
        .add(entry("shutdownNow(", NOTHING, SHUTDOWN_NOW))
        .add(before("tryTerminate(", "countDown", NOTHING, TERMINATED))
        .add(returningTrue("awaitTermination(J", NOTHING, TERMINATED))
        .add(returning("close(", NOTHING, TERMINATED));
  }

  private static void threads(SiteTable table) {
    table
        .in("java/lang/Thread")
        .around("start(", NOTHING, THREAD_STARTING, THREAD_STARTED)
        .add(entry("interrupt()", NOTHING, INTERRUPTING))
        // The second of each pair is OpenJ9's.
        .ifThere(entry("dispatchUncaughtException(", 1, THREAD_ENDING))
        .ifThere(entry("uncaughtException(Ljava/lang/Throwable;", 1, THREAD_ENDING))
        .add(entry("exit()", NOTHING, THREAD_ENDING).oneOf("exit"))
        .add(entry("cleanup()", NOTHING, THREAD_ENDING).oneOf("exit"));
    String run = "run(Ljava/lang/Runnable;";
    table
        .in("java/lang/VirtualThread")
        .around("start(L", NOTHING, THREAD_STARTING, THREAD_STARTED)
        .add(entry("interrupt()", NOTHING, INTERRUPTING))
        .add(after(run, "runWith", NOTHING, THREAD_ENDING).oneOf(run))
        .add(after(run, "run", NOTHING, THREAD_ENDING).oneOf(run));
  }
}
