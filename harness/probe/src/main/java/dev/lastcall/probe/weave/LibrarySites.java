package dev.lastcall.probe.weave;

import static dev.lastcall.probe.watch.Signal.CANCELLED_ELSEWHERE;
import static dev.lastcall.probe.watch.Signal.CAUGHT;
import static dev.lastcall.probe.watch.Signal.DELAYING;
import static dev.lastcall.probe.watch.Signal.DISPATCHED;
import static dev.lastcall.probe.watch.Signal.DISPATCHING;
import static dev.lastcall.probe.watch.Signal.DISPATCHING_TO_EXECUTOR;
import static dev.lastcall.probe.watch.Signal.FUTURE_FAILED;
import static dev.lastcall.probe.watch.Signal.FUTURE_READ;
import static dev.lastcall.probe.watch.Signal.HOLDING;
import static dev.lastcall.probe.watch.Signal.JBOSS_EXECUTING;
import static dev.lastcall.probe.watch.Signal.JBOSS_HANDED_OFF;
import static dev.lastcall.probe.watch.Signal.JBOSS_RUNNING;
import static dev.lastcall.probe.watch.Signal.JBOSS_SHUTDOWN;
import static dev.lastcall.probe.watch.Signal.JBOSS_SHUTDOWN_NOW;
import static dev.lastcall.probe.watch.Signal.JBOSS_TERMINATED;
import static dev.lastcall.probe.watch.Signal.JBOSS_UNWRAPPED;
import static dev.lastcall.probe.watch.Signal.JBOSS_VIEW_DRAINED;
import static dev.lastcall.probe.watch.Signal.LOOP_EXECUTING;
import static dev.lastcall.probe.watch.Signal.LOOP_RUNNING;
import static dev.lastcall.probe.watch.Signal.LOOP_SCHEDULING;
import static dev.lastcall.probe.watch.Signal.LOOP_SHUTDOWN;
import static dev.lastcall.probe.watch.Signal.LOOP_TERMINATED;
import static dev.lastcall.probe.watch.Signal.OFFERED;
import static dev.lastcall.probe.watch.Signal.ORDERING;
import static dev.lastcall.probe.watch.Signal.REQUEST_FAILED;
import static dev.lastcall.probe.watch.Signal.RUNNING_ELSEWHERE;
import static dev.lastcall.probe.watch.Signal.RUNNING_ITSELF;
import static dev.lastcall.probe.watch.Signal.SCHEDULER_CHECKED_ROOM;
import static dev.lastcall.probe.watch.Signal.SCHEDULER_DISPOSING;
import static dev.lastcall.probe.watch.Signal.SCHEDULER_DISPOSING_GRACEFULLY;
import static dev.lastcall.probe.watch.Signal.SCHEDULER_MADE;
import static dev.lastcall.probe.watch.Signal.SCHEDULE_FAILED;
import static dev.lastcall.probe.watch.Signal.TIDIED;
import static dev.lastcall.probe.watch.Signal.TIDYING;
import static dev.lastcall.probe.watch.Signal.TIMED;
import static dev.lastcall.probe.watch.Signal.WORKER_RAN;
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

/**
 * Where the executors of Reactor, Kotlin, Netty, Vert.x and JBoss Threads are woven. Many targets
 * have these libraries and never hand them a task, so a site that a release lacks is no gap.
 */
final class LibrarySites {
  private LibrarySites() {}

  static void addTo(SiteTable table) {
    reactor(table);
    kotlin(table);
    netty(table);
    vertx(table);
    jboss(table);
  }

  private static void reactor(SiteTable table) {
    String in = "reactor/core/scheduler/";
    for (String scheduler : List.of("BoundedElastic", "Parallel", "Single")) {
      table
          .in(in + scheduler + "Scheduler")
          .ifThere(returning("<init>(", NOTHING, SCHEDULER_MADE))
          .ifThere(entry("dispose(", NOTHING, SCHEDULER_DISPOSING))
          .ifThere(entry("lambda$disposeGracefully$", NOTHING, SCHEDULER_DISPOSING_GRACEFULLY));
    }
    table
        .in(in + "BoundedElasticScheduler$BoundedScheduledExecutorService")
        .ifThere(entry("submit(", 1, HOLDING))
        .ifThere(entry("schedule(", 1, HOLDING))
        .add(exit("ensureQueueCapacity(", SCHEDULER_CHECKED_ROOM));
    for (String task : List.of("WorkerTask", "SchedulerTask", "PeriodicSchedulerTask")) {
      table
          .in(in + task)
          .ifThere(before("call(", "handleError", TOP, CAUGHT))
          // This cancels a task that was done with before its submitter had the future.
          .aroundIfThere("setFuture(", NOTHING, TIDYING, TIDIED);
    }
    for (String task : List.of("Plain", "Tracked")) {
      table
          .in(in + "ExecutorScheduler$Executor" + task + "Runnable")
          .ifThere(before("run(", "handleError", TOP, CAUGHT));
    }
    for (String publisher : List.of("Mono", "Flux")) {
      SiteTable.Row subscriber =
          table.in("reactor/core/publisher/" + publisher + "SubscribeOn$SubscribeOnSubscriber");
      for (String end : List.of("onComplete(", "onError(")) {
        subscriber.ifThere(before(end, "dispose", NOTHING, TIDYING)).add(exit(end, TIDIED));
      }
    }
    // This throws an OutOfMemoryError on to the server, which logs it and closes the connection.
    table.in("reactor/core/Exceptions").ifThere(entry("static throwIfFatal(", 0, REQUEST_FAILED));
    // A subscriber with no callback for errors has not handled this one.
    for (String subscriber : List.of("LambdaSubscriber", "LambdaMonoSubscriber")) {
      for (String method : List.of("onError(", "doError(")) {
        table
            .in("reactor/core/publisher/" + subscriber)
            .ifThere(before(method, "errorCallbackNotImplemented", TOP, CAUGHT))
            .ifThere(before(method, "errorCallbackNotImplemented", TOP, SCHEDULE_FAILED));
      }
    }
  }

  private static void kotlin(SiteTable table) {
    String in = "kotlinx/coroutines/";
    for (String dispatcher :
        List.of(
            "scheduling/SchedulerCoroutineDispatcher",
            "scheduling/DefaultIoScheduler",
            "internal/LimitedDispatcher")) {
      table
          .in(in + dispatcher)
          .aroundIfThere("dispatch(", 2, DISPATCHING, DISPATCHED)
          .aroundIfThere("dispatchYield(", 2, DISPATCHING, DISPATCHED);
    }
    table
        .in(in + "ExecutorCoroutineDispatcherImpl")
        .aroundIfThere("dispatch(", 2, DISPATCHING_TO_EXECUTOR, DISPATCHED);
    table.in(in + "DispatchedTask").around("run(", NOTHING, RUNNING_ITSELF, WORKER_RAN);
    table.in(in + "StandaloneCoroutine").ifThere(entry("handleJobException(", 1, CAUGHT));
  }

  private static void netty(SiteTable table) {
    String in = "io/netty/util/concurrent/";
    table
        .in(in + "SingleThreadEventExecutor")
        .aroundIfThere("execute(Ljava/lang/Runnable;Z", 1, LOOP_EXECUTING, OFFERED)
        .ifThere(entry("shutdownGracefully(", NOTHING, LOOP_SHUTDOWN))
        .ifThere(entry("shutdown()", NOTHING, LOOP_SHUTDOWN))
        .ifThere(entry("drainTasks(", NOTHING, LOOP_TERMINATED));
    table
        .in(in + "AbstractScheduledEventExecutor")
        .aroundIfThere("schedule(Ljava/", longAt(2), DELAYING, TIMED)
        .aroundIfThere("schedule(Lio/netty/", 1, LOOP_SCHEDULING, OFFERED);
    table
        .in(in + "AbstractEventExecutor")
        .aroundIfThere("static runTask(", 0, LOOP_RUNNING, WORKER_RAN);
    table
        .in(in + "PromiseTask")
        .aroundIfThere("runTask(", NOTHING, RUNNING_ITSELF, WORKER_RAN)
        .ifThere(entry("setFailureInternal(", 1, FUTURE_FAILED))
        .ifThere(entry("setFailureInternal(", 1, SCHEDULE_FAILED))
        .ifThere(returningTrue("cancel(", NOTHING, CANCELLED_ELSEWHERE));
    table.in(in + "DefaultPromise").ifThere(entry("cause0(", NOTHING, FUTURE_READ));
  }

  private static void vertx(SiteTable table) {
    String in = "io/vertx/core/impl/";
    String execute = "execute(Ljava/lang/Runnable;Ljava/util/concurrent/Executor;";
    table
        .in(in + "TaskQueue")
        .ifThere(entry(execute, 2, HOLDING))
        .aroundIfThere(execute, 1, ORDERING, OFFERED)
        .add(before("run(", "run", TOP, RUNNING_ELSEWHERE))
        .add(after("run(", "run", NOTHING, WORKER_RAN))
        .ifThere(before("run(", "error", TOP, WORKER_RAN));
    for (String context : List.of("ContextImpl", "ContextBase")) {
      table
          .in(in + context)
          .ifThere(before("static lambda$executeBlocking$", "fail", TOP, CAUGHT))
          .ifThere(before("static lambda$executeBlocking$", "tryFail", TOP, CAUGHT))
          .ifThere(entry("reportException(", 1, CAUGHT));
    }
    table.in(in + "ExecuteBlocking$1").ifThere(before("execute(", "fail", TOP, CAUGHT));
  }

  private static void jboss(SiteTable table) {
    String executor = "org/jboss/threads/EnhancedQueueExecutor";
    table
        .in(executor)
        .aroundIfThere("execute(", 1, JBOSS_EXECUTING, OFFERED)
        .ifThere(returning("reject", NOTHING, JBOSS_HANDED_OFF))
        .ifThere(entry("shutdown(Z", NOTHING, JBOSS_SHUTDOWN))
        .ifThere(entry("shutdownNow(", NOTHING, JBOSS_SHUTDOWN_NOW))
        .ifThere(before("shutdown(Z", "interrupt", NOTHING, JBOSS_SHUTDOWN_NOW))
        .ifThere(entry("completeTermination(", NOTHING, JBOSS_TERMINATED));
    table
        .in(executor + "$Task")
        .aroundIfThere("run(", NOTHING, JBOSS_RUNNING, WORKER_RAN)
        .ifThere(before("run(", "uncaughtException", TOP, CAUGHT))
        .ifThere(entry("handoff(", NOTHING, JBOSS_UNWRAPPED));
    String view = "org/jboss/threads/EnhancedViewExecutor";
    table
        .in(view)
        .aroundIfThere("execute(", 1, JBOSS_EXECUTING, OFFERED)
        .ifThere(entry("shutdown(Z", NOTHING, JBOSS_SHUTDOWN))
        .ifThere(entry("shutdownNow(", NOTHING, JBOSS_SHUTDOWN_NOW))
        .ifThere(returning("shutdownNow(", TOP, JBOSS_VIEW_DRAINED))
        .ifThere(before("notifyWaitersIfTerminated(", "notifyAll", NOTHING, JBOSS_TERMINATED));
    table
        .in(view + "$EnhancedViewExecutorRunnable")
        .add(before("run(", "run", TOP, RUNNING_ELSEWHERE))
        .add(after("run(", "run", NOTHING, WORKER_RAN))
        .add(before("run(", "uncaughtException", TOP, WORKER_RAN));
  }
}
