package dev.lastcall.probe.weave;

import dev.lastcall.probe.watch.Signal;
import java.util.List;

/** Where the JDK's executors, futures and threads are woven, for Java 17 to 25. */
final class PoolSites extends SiteTable {
  private static final String POOL = CONCURRENT + "ThreadPoolExecutor";
  private static final String POLICY = "rejectedExecution(";

  PoolSites() {
    threadPools();
    timers();
    policies();
    forkJoin();
    futures();
    threadPerTask();
    threads();
  }

  private void threadPools() {
    in(POOL)
        .around("execute(", 1, Signal.OFFERING, Signal.OFFERED)
        .add(returning("reject(", NOTHING, Signal.HANDLER_RETURNED))
        .add(before("addWorker(", "start", TOP, Signal.WORKER_STARTING))
        // Subclasses override beforeExecute and afterExecute, so the calls are woven instead.
        .add(before("runWorker(", "run", TOP, Signal.WORKER_RUNNING))
        .add(before("runWorker(", "afterExecute", TOP, Signal.WORKER_RAN))
        .add(returningTrue("remove(", 1, Signal.REMOVED))
        .add(returning("drainQueue(", TOP, Signal.DRAINED))
        .add(entry("shutdown(", NOTHING, Signal.SHUTDOWN))
        .add(entry("shutdownNow(", NOTHING, Signal.SHUTDOWN_NOW))
        .add(returning("shutdown(", NOTHING, Signal.SHUT_DOWN))
        .add(returning("shutdownNow(", NOTHING, Signal.SHUT_DOWN))
        .add(before("tryTerminate(", "terminated", NOTHING, Signal.TERMINATED))
        .add(returning("setCorePoolSize(", NOTHING, Signal.RESIZED))
        .add(returning("setMaximumPoolSize(", NOTHING, Signal.RESIZED))
        .add(returning("setRejectedExecutionHandler(", NOTHING, Signal.RESIZED));
    // shutdownNow() skips a thread whose flag is set, but its job has been told all the same.
    in(POOL + "$Worker")
        .add(before("interruptIfStarted(", "isInterrupted", TOP, Signal.INTERRUPTING));
    in(CONCURRENT + "ScheduledThreadPoolExecutor")
        .around("schedule(", longAt(2), Signal.DELAYING, Signal.TIMED)
        .around("delayedExecute(", 1, Signal.OFFERING, Signal.OFFERED);
  }

  private void timers() {
    String once = "schedule(Ljava/util/TimerTask;";
    in("java/util/Timer")
        .around(once + "J)", longAt(2), Signal.DELAYING, Signal.TIMED)
        .around(once + "Ljava/util/Date;)", 2, Signal.DELAYING, Signal.TIMED)
        .around("sched(", longAt(4), Signal.REPEATING, Signal.TIMED)
        .around("sched(", 1, Signal.OFFERING, Signal.OFFERED)
        .add(before("cancel(", "clear", TOP, Signal.TIMER_CANCELLED));
    in("java/util/TimerTask").add(returningTrue("cancel(", NOTHING, Signal.FUTURE_CANCELLED));
    in("java/util/TimerThread")
        .add(before("mainLoop(", "run", TOP, Signal.WORKER_RUNNING))
        .add(after("mainLoop(", "run", NOTHING, Signal.WORKER_RAN))
        .add(exit("mainLoop(", Signal.TIMER_STOPPED))
        .add(before("run(", "clear", TOP, Signal.TIMER_ENDING));
  }

  private void policies() {
    in(POOL + "$DiscardPolicy").add(entry(POLICY, NOTHING, Signal.DISCARDING));
    in(POOL + "$CallerRunsPolicy")
        .add(before(POLICY, "run", NOTHING, Signal.CALLER_RUNNING))
        .add(exit(POLICY, Signal.POLICY_LEFT));
    in(POOL + "$DiscardOldestPolicy")
        .add(after(POLICY, "poll", TOP, Signal.EVICTED))
        .add(exit(POLICY, Signal.POLICY_LEFT));
  }

  private void forkJoin() {
    in(CONCURRENT + "ForkJoinPool")
        .aroundOneOf("submit", "externalSubmit(", 1, Signal.OFFERING, Signal.OFFERED)
        .aroundOneOf("submit", "poolSubmit(Z", 2, Signal.OFFERING, Signal.OFFERED)
        .aroundIfThere("schedule(", longAt(2), Signal.DELAYING, Signal.TIMED)
        .aroundIfThere("scheduleDelayedTask(", 1, Signal.OFFERING, Signal.OFFERED)
        .add(entry("shutdown(", NOTHING, Signal.SHUTDOWN))
        .ifThere(entry("close(", NOTHING, Signal.SHUTDOWN))
        .add(entry("shutdownNow(", NOTHING, Signal.SHUTDOWN_NOW))
        .add(before("tryTerminate(", "lock", NOTHING, Signal.TERMINATED).oneOf("termination"))
        .add(before("tryTerminate(", "close", NOTHING, Signal.TERMINATED).oneOf("termination"))
        // A waiter may see the new state before the terminating thread reaches those calls.
        .add(returningTrue("awaitTermination(", NOTHING, Signal.TERMINATED))
        .ifThere(returning("close(", NOTHING, Signal.TERMINATED));
    in(CONCURRENT + "ForkJoinTask")
        .around("doExec(", NOTHING, Signal.FORK_RUNNING, Signal.WORKER_RAN)
        .ifThere(entry("getException(Z", NOTHING, Signal.FUTURE_READ))
        .add(entry("trySetThrown(", 1, Signal.FORK_FAILED))
        .add(entry("trySetCancelled(", NOTHING, Signal.FORK_CANCELLED));
  }

  private void futures() {
    in(CONCURRENT + "FutureTask")
        .add(entry("report(", NOTHING, Signal.FUTURE_READ))
        .add(exit("report(", Signal.ERROR_TAKEN))
        .ifThere(entry("exceptionNow(", NOTHING, Signal.FUTURE_READ))
        .add(entry("setException(", 1, Signal.FUTURE_FAILED))
        .add(before("cancel(", "finishCompletion", NOTHING, Signal.FUTURE_CANCELLED));
    in(CONCURRENT + "CompletableFuture")
        .add(entry("completeThrowable(Ljava/lang/Throwable;)", 1, Signal.STAGE_FAILED))
        .add(exit("static reportGet(", Signal.ERROR_TAKEN))
        .add(exit("static reportJoin(", Signal.ERROR_TAKEN))
        .add(before("uniHandle(", "apply", TOP, Signal.ERROR_TAKEN))
        .add(before("uniExceptionally(", "apply", TOP, Signal.ERROR_TAKEN))
        .add(before("uniComposeExceptionallyStage(", "apply", TOP, Signal.ERROR_TAKEN))
        .add(before("uniWhenComplete(", "accept", TOP, Signal.ERROR_PASSING))
        .add(before("uniWhenComplete(", "accept", 2, Signal.CALLBACK_RUNNING));
    in(CONCURRENT + "CompletableFuture$UniComposeExceptionally")
        .add(before("tryFire(", "apply", TOP, Signal.ERROR_TAKEN));
    for (String task : List.of("$AsyncRun", "$AsyncSupply")) {
      in(CONCURRENT + "CompletableFuture" + task)
          .add(before("run(", "completeThrowable", TOP, Signal.FUTURE_FAILED));
    }
  }

  private void threadPerTask() {
    in(CONCURRENT + "CompletableFuture$ThreadPerTaskExecutor")
        .around("execute(", 1, Signal.SPAWNING, Signal.SPAWNED);
    in(CONCURRENT + "ThreadPerTaskExecutor")
        .around("start(Ljava/lang/Runnable;", 1, Signal.SPAWNING, Signal.SPAWNED)
        .around("submit(Ljava/util/concurrent/Callable;", 1, Signal.SPAWNING, Signal.SPAWNED)
        .add(entry("taskComplete(", 1, Signal.THREAD_WORK_DONE))
        .add(entry("shutdown(", NOTHING, Signal.SHUTDOWN))
        .add(entry("close(", NOTHING, Signal.SHUTDOWN))
        .add(entry("shutdownNow(", NOTHING, Signal.SHUTDOWN_NOW))
        .add(before("tryTerminate(", "countDown", NOTHING, Signal.TERMINATED))
        .add(returningTrue("awaitTermination(J", NOTHING, Signal.TERMINATED))
        .add(returning("close(", NOTHING, Signal.TERMINATED));
  }

  private void threads() {
    in("java/lang/Thread")
        .around("start(", NOTHING, Signal.THREAD_STARTING, Signal.THREAD_STARTED)
        .add(entry("interrupt()", NOTHING, Signal.INTERRUPTING))
        // The second of each pair is OpenJ9's.
        .ifThere(entry("dispatchUncaughtException(", 1, Signal.THREAD_ENDING))
        .ifThere(entry("uncaughtException(Ljava/lang/Throwable;", 1, Signal.THREAD_ENDING))
        .add(entry("exit()", NOTHING, Signal.THREAD_ENDING).oneOf("exit"))
        .add(entry("cleanup()", NOTHING, Signal.THREAD_ENDING).oneOf("exit"));
    String run = "run(Ljava/lang/Runnable;";
    in("java/lang/VirtualThread")
        .around("start(L", NOTHING, Signal.THREAD_STARTING, Signal.THREAD_STARTED)
        .add(entry("interrupt()", NOTHING, Signal.INTERRUPTING))
        .add(after(run, "runWith", NOTHING, Signal.THREAD_ENDING).oneOf(run))
        .add(after(run, "run", NOTHING, Signal.THREAD_ENDING).oneOf(run));
  }
}
