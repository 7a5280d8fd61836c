package dev.lastcall.probe.weave;

import dev.lastcall.probe.watch.Signal;
import java.util.List;

/**
 * Where the executors of Reactor, Kotlin, Netty, Vert.x and JBoss Threads are woven. Many targets
 * have these libraries and never hand them a task, so a site that a release lacks is no gap.
 */
final class LibrarySites extends SiteTable {

  LibrarySites() {
    reactor();
    kotlin();
    netty();
    vertx();
    jboss();
  }

  private void reactor() {
    String home = "reactor/core/scheduler/";
    for (String scheduler : List.of("BoundedElastic", "Parallel", "Single")) {
      in(home + scheduler + "Scheduler")
          .ifThere(returning("<init>(", NOTHING, Signal.SCHEDULER_MADE))
          .ifThere(entry("dispose(", NOTHING, Signal.SCHEDULER_DISPOSING))
          .ifThere(
              entry("lambda$disposeGracefully$", NOTHING, Signal.SCHEDULER_DISPOSING_GRACEFULLY));
    }
    in(home + "BoundedElasticScheduler$BoundedScheduledExecutorService")
        .ifThere(entry("submit(", 1, Signal.HOLDING))
        .ifThere(entry("schedule(", 1, Signal.HOLDING))
        .add(exit("ensureQueueCapacity(", Signal.SCHEDULER_CHECKED_ROOM));
    for (String task : List.of("WorkerTask", "SchedulerTask", "PeriodicSchedulerTask")) {
      in(home + task)
          .ifThere(before("call(", "handleError", TOP, Signal.CAUGHT))
          // This cancels a task that was done with before its submitter had the future.
          .aroundIfThere("setFuture(", NOTHING, Signal.TIDYING, Signal.TIDIED);
    }
    for (String task : List.of("Plain", "Tracked")) {
      in(home + "ExecutorScheduler$Executor" + task + "Runnable")
          .ifThere(before("run(", "handleError", TOP, Signal.CAUGHT));
    }
    for (String publisher : List.of("Mono", "Flux")) {
      Row subscriber =
          in("reactor/core/publisher/" + publisher + "SubscribeOn$SubscribeOnSubscriber");
      for (String end : List.of("onComplete(", "onError(")) {
        subscriber
            .ifThere(before(end, "dispose", NOTHING, Signal.TIDYING))
            .add(exit(end, Signal.TIDIED));
      }
    }
    // This throws an OutOfMemoryError on to the server, which logs it and closes the connection.
    in("reactor/core/Exceptions").ifThere(entry("static throwIfFatal(", 0, Signal.REQUEST_FAILED));
    // A subscriber with no callback for errors has not handled this one.
    for (String subscriber : List.of("LambdaSubscriber", "LambdaMonoSubscriber")) {
      for (String method : List.of("onError(", "doError(")) {
        in("reactor/core/publisher/" + subscriber)
            .ifThere(before(method, "errorCallbackNotImplemented", TOP, Signal.CAUGHT))
            .ifThere(before(method, "errorCallbackNotImplemented", TOP, Signal.SCHEDULE_FAILED));
      }
    }
  }

  private void kotlin() {
    String home = "kotlinx/coroutines/";
    for (String dispatcher :
        List.of(
            "scheduling/SchedulerCoroutineDispatcher",
            "scheduling/DefaultIoScheduler",
            "internal/LimitedDispatcher")) {
      in(home + dispatcher)
          .aroundIfThere("dispatch(", 2, Signal.DISPATCHING, Signal.DISPATCHED)
          .aroundIfThere("dispatchYield(", 2, Signal.DISPATCHING, Signal.DISPATCHED);
    }
    in(home + "ExecutorCoroutineDispatcherImpl")
        .aroundIfThere("dispatch(", 2, Signal.DISPATCHING_TO_EXECUTOR, Signal.DISPATCHED);
    in(home + "DispatchedTask").around("run(", NOTHING, Signal.RUNNING_ITSELF, Signal.WORKER_RAN);
    in(home + "StandaloneCoroutine").ifThere(entry("handleJobException(", 1, Signal.CAUGHT));
  }

  private void netty() {
    String home = "io/netty/util/concurrent/";
    in(home + "SingleThreadEventExecutor")
        .aroundIfThere("execute(Ljava/lang/Runnable;Z", 1, Signal.LOOP_EXECUTING, Signal.OFFERED)
        .ifThere(entry("shutdownGracefully(", NOTHING, Signal.LOOP_SHUTDOWN))
        .ifThere(entry("shutdown()", NOTHING, Signal.LOOP_SHUTDOWN))
        .ifThere(entry("drainTasks(", NOTHING, Signal.LOOP_TERMINATED));
    in(home + "AbstractScheduledEventExecutor")
        .aroundIfThere("schedule(Ljava/", longAt(2), Signal.DELAYING, Signal.TIMED)
        .aroundIfThere("schedule(Lio/netty/", 1, Signal.LOOP_SCHEDULING, Signal.OFFERED);
    in(home + "AbstractEventExecutor")
        .aroundIfThere("static runTask(", 0, Signal.LOOP_RUNNING, Signal.WORKER_RAN);
    in(home + "PromiseTask")
        .aroundIfThere("runTask(", NOTHING, Signal.RUNNING_ITSELF, Signal.WORKER_RAN)
        .ifThere(entry("setFailureInternal(", 1, Signal.FUTURE_FAILED))
        .ifThere(entry("setFailureInternal(", 1, Signal.SCHEDULE_FAILED))
        .ifThere(returningTrue("cancel(", NOTHING, Signal.CANCELLED_ELSEWHERE));
    in(home + "DefaultPromise").ifThere(entry("cause0(", NOTHING, Signal.FUTURE_READ));
  }

  private void vertx() {
    String home = "io/vertx/core/impl/";
    String execute = "execute(Ljava/lang/Runnable;Ljava/util/concurrent/Executor;";
    in(home + "TaskQueue")
        .ifThere(entry(execute, 2, Signal.HOLDING))
        .aroundIfThere(execute, 1, Signal.ORDERING, Signal.OFFERED)
        .add(before("run(", "run", TOP, Signal.RUNNING_ELSEWHERE))
        .add(after("run(", "run", NOTHING, Signal.WORKER_RAN))
        .ifThere(before("run(", "error", TOP, Signal.WORKER_RAN));
    for (String context : List.of("ContextImpl", "ContextBase")) {
      in(home + context)
          .ifThere(before("static lambda$executeBlocking$", "fail", TOP, Signal.CAUGHT))
          .ifThere(before("static lambda$executeBlocking$", "tryFail", TOP, Signal.CAUGHT))
          .ifThere(entry("reportException(", 1, Signal.CAUGHT));
    }
    in(home + "ExecuteBlocking$1").ifThere(before("execute(", "fail", TOP, Signal.CAUGHT));
  }

  private void jboss() {
    String executor = "org/jboss/threads/EnhancedQueueExecutor";
    in(executor)
        .aroundIfThere("execute(", 1, Signal.JBOSS_EXECUTING, Signal.OFFERED)
        .ifThere(returning("reject", NOTHING, Signal.JBOSS_HANDED_OFF))
        .ifThere(entry("shutdown(Z", NOTHING, Signal.JBOSS_SHUTDOWN))
        .ifThere(entry("shutdownNow(", NOTHING, Signal.JBOSS_SHUTDOWN_NOW))
        .ifThere(before("shutdown(Z", "interrupt", NOTHING, Signal.JBOSS_SHUTDOWN_NOW))
        .ifThere(entry("completeTermination(", NOTHING, Signal.JBOSS_TERMINATED));
    in(executor + "$Task")
        .aroundIfThere("run(", NOTHING, Signal.JBOSS_RUNNING, Signal.WORKER_RAN)
        .ifThere(before("run(", "uncaughtException", TOP, Signal.CAUGHT))
        .ifThere(entry("handoff(", NOTHING, Signal.JBOSS_UNWRAPPED));
    String view = "org/jboss/threads/EnhancedViewExecutor";
    in(view)
        .aroundIfThere("execute(", 1, Signal.JBOSS_EXECUTING, Signal.OFFERED)
        .ifThere(entry("shutdown(Z", NOTHING, Signal.JBOSS_SHUTDOWN))
        .ifThere(entry("shutdownNow(", NOTHING, Signal.JBOSS_SHUTDOWN_NOW))
        .ifThere(returning("shutdownNow(", TOP, Signal.JBOSS_VIEW_DRAINED))
        .ifThere(
            before("notifyWaitersIfTerminated(", "notifyAll", NOTHING, Signal.JBOSS_TERMINATED));
    in(view + "$EnhancedViewExecutorRunnable")
        .add(before("run(", "run", TOP, Signal.RUNNING_ELSEWHERE))
        .add(after("run(", "run", NOTHING, Signal.WORKER_RAN))
        .add(before("run(", "uncaughtException", TOP, Signal.WORKER_RAN));
  }
}
