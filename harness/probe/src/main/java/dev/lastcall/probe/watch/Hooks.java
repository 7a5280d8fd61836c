package dev.lastcall.probe.watch;

import static dev.lastcall.probe.log.EventLog.LOG;
import static java.util.Objects.requireNonNull;

import dev.lastcall.probe.log.Format;
import org.jspecify.annotations.Nullable;

/** The only way in from woven code. Nothing that goes wrong behind it reaches the target. */
public final class Hooks {
  private Hooks() {}

  /**
   * Takes a signal from a woven method.
   *
   * @param value an argument or result; at the end of a method, what it threw, or null
   * @param self the object whose method it is, or the class's name for a static method
   */
  public static void fire(@Nullable Object value, Object self, Signal signal) {
    try {
      dispatch(value, self, signal);
    } catch (Throwable e) {
      report(signal, e);
    }
  }

  /** Takes a signal whose value is a number. */
  public static void fire(long value, Object self, Signal signal) {
    try {
      dispatch(value, self, signal);
    } catch (Throwable e) {
      report(signal, e);
    }
  }

  /** Takes a signal only if the woven method is about to return false. */
  public static void fireUnless(
      boolean result, @Nullable Object value, Object self, Signal signal) {
    fireIf(!result, value, self, signal);
  }

  /** Takes a signal only if the woven method is about to return true. */
  public static void fireIf(boolean result, @Nullable Object value, Object self, Signal signal) {
    if (result) {
      fire(value, self, signal);
    }
  }

  private static void dispatch(@Nullable Object value, Object self, Signal signal)
      throws ReflectiveOperationException {
    switch (signal) {
      case REQUEST -> Requests.enter(value, self);
      case NETTY_MESSAGE -> Requests.enterNetty(value, self);
      case REQUEST_LEFT -> Requests.leave(self, noted(value));
      // Only running out of memory matters here.
      case REQUEST_FAILED -> noted(value);
      case HTTP2_HEADERS -> Requests.enterHttp2(requireNonNull(value), self);
      case HTTP2_STREAM_OPENED -> Requests.streamOpened(requireNonNull(value));
      case HTTP2_DATA -> Requests.enterStream(value, self);

      case CALL_MADE -> GrpcCalls.made(requireNonNull(value), self);
      case CALL_STARTING -> GrpcCalls.starting(requireNonNull(value), self);
      case CALL_GOING_ON -> GrpcCalls.goingOn(self);
      case CALL_ARRIVING -> GrpcCalls.arriving(self);

      case POLLING -> Deliveries.polling();
      case RECORDS_POLLED -> Deliveries.polled(requireNonNull(value));
      case RECORD_REACHED -> Deliveries.lookingAt(value);
      case RECORD_READ -> Deliveries.lookingAt(self);
      case DELIVERING -> Deliveries.delivering(requireNonNull(value), self);
      case MESSAGE_GOT -> Deliveries.got(value);
      case LISTENING -> Deliveries.listening(requireNonNull(value), self);

      case DELAYING -> Offers.delaying(value);
      case REPEATING -> Offers.repeating(value);
      case TIMED -> Context.current().trigger = Format.AT_ONCE;
      case OFFERING -> Offers.enter(value, self);
      case OFFERED -> Offers.leave(self, value != null);
      case HANDLER_RETURNED -> Offers.settle(Format.HANDLED);
      case DISCARDING -> Offers.settle(Format.DISCARDED);
      case CALLER_RUNNING -> Offers.runInCaller(self);
      case POLICY_LEFT -> Offers.policyLeft(self, noted(value));
      case EVICTED -> Removals.evicted(value);
      case POLLED -> Removals.polled(value, self);
      case QUEUE_DRAINED -> Removals.queueDrained(value, self);
      case DRAINED -> Removals.drained(value, self);
      case REMOVED -> Removals.removed(value, self);
      case FUTURE_CANCELLED -> Removals.cancelled(Pending.QUEUED, self);
      case FORK_CANCELLED -> Removals.cancelled(Pending.FORKED, self);

      case PUTTING -> QueueItems.putting(value, self);
      case NOT_PUT -> Offers.settleAt(self, Format.REFUSED);
      case ASKING -> QueueItems.asking(self, false);
      case ASKING_FOR_ALL -> QueueItems.asking(self, true);
      case TAKEN -> QueueItems.taken(value, self, false);
      case TAKEN_WITH_OTHERS -> QueueItems.taken(value, self, true);
      case PICKING -> QueueItems.picking(value, self);
      case PICKED -> QueueItems.picked(self);
      case CLEARING -> QueueItems.clearing(self);

      case TIMER_CANCELLED -> Timers.cancelled(requireNonNull(value), self);
      case TIMER_STOPPED -> Timers.stopped(self, (Throwable) value);
      case TIMER_ENDING -> Timers.ending(requireNonNull(value), self);

      case WORKER_STARTING -> Threads.workerStarting(value, self);
      case WORKER_RUNNING -> Runs.enterWorker(value, self);
      case FORK_RUNNING -> Runs.enterFork(self);
      case WORKER_RAN -> Runs.leave(self, noted(value));
      case FUTURE_FAILED -> Failures.ofFuture(noted(value), self);
      case FORK_FAILED -> Failures.ofFork(noted(value), self);
      case SERVICE_FAILED -> Failures.ofService((Throwable) value);
      case STAGE_FAILED -> Failures.ofStage(noted(value));
      case CAUGHT -> Failures.caught(noted(value));
      case FUTURE_READ -> WatchedSchedule.read(self);

      case ERROR_TAKEN -> TakenErrors.taken((Throwable) value);
      case ERROR_PASSING -> TakenErrors.passing((Throwable) value);
      case CALLBACK_RUNNING -> TakenErrors.passedTo(value);
      case SCHEDULE_FAILED -> WatchedSchedule.failed(self, (Throwable) value);
      case SPAWNING -> Threads.enterExecutor(value, self);
      case SPAWNED -> Threads.leaveExecutor(self, value != null);
      case THREAD_STARTING -> Threads.starting((Thread) self);
      case THREAD_STARTED -> Threads.started((Thread) self, (Throwable) value);
      case THREAD_WORK_DONE -> Threads.workDone(value);
      case THREAD_ENDING -> Threads.ending((Thread) self, noted(value));
      case INTERRUPTING -> Runs.interrupting((Thread) (value == null ? self : value));
      case WAKING -> Runs.waking(self);

      case SIGNAL_DISPATCHED -> JvmVitals.dispatched((Thread) requireNonNull(value));
      case EXITING -> JvmVitals.signalled();
      case HOOK_STARTING -> JvmVitals.hookStarting((Thread) requireNonNull(value));

      case HOLDING -> Context.current().held = value;
      case RUNNING_ELSEWHERE -> Runs.enterElsewhere(value, self);
      case RUNNING_ITSELF -> Runs.enterElsewhere(self, self);
      case CANCELLED_ELSEWHERE -> Removals.cancelled(Pending.ELSEWHERE, self);
      case SCHEDULER_MADE -> ReactorSchedulers.made(self);
      case SCHEDULER_DISPOSING -> ReactorSchedulers.disposing(self, Format.SHUTDOWN_NOW);
      case SCHEDULER_DISPOSING_GRACEFULLY -> ReactorSchedulers.disposing(self, Format.SHUTDOWN);
      case SCHEDULER_CHECKED_ROOM -> ReactorSchedulers.checkedRoom(self, value != null);
      case TIDYING, TIDIED -> Context.current().tidying = signal == Signal.TIDYING;
      case LOOP_EXECUTING -> EventLoops.executing(value, self);
      case LOOP_SCHEDULING -> EventLoops.scheduling(value, self);
      case LOOP_RUNNING -> EventLoops.running(value, self);
      case LOOP_SHUTDOWN -> EventLoops.mark(self, Format.SHUTDOWN);
      case LOOP_TERMINATED -> EventLoops.mark(self, Format.TERMINATED);
      case JBOSS_EXECUTING -> JbossPools.executing(value, self);
      case JBOSS_RUNNING -> JbossPools.running(self);
      case JBOSS_HANDED_OFF -> Offers.settleAt(self, Format.HANDLED);
      case JBOSS_UNWRAPPED -> JbossPools.unwrapped(self);
      case JBOSS_VIEW_DRAINED -> JbossPools.viewDrained(value);
      case JBOSS_SHUTDOWN -> JbossPools.mark(self, Format.SHUTDOWN);
      case JBOSS_SHUTDOWN_NOW -> JbossPools.mark(self, Format.SHUTDOWN_NOW);
      case JBOSS_TERMINATED -> JbossPools.mark(self, Format.TERMINATED);
      case ORDERING -> OrderedTasks.executing(value, self);
      case DISPATCHING -> Coroutines.dispatching(value, self, true);
      case DISPATCHING_TO_EXECUTOR -> Coroutines.dispatching(value, self, false);
      case DISPATCHED -> Coroutines.dispatched(self, value != null);

      case RESIZED -> KnownPools.resized(self);
      case SHUTDOWN -> KnownPools.mark(self, Format.SHUTDOWN);
      case SHUTDOWN_NOW -> KnownPools.mark(self, Format.SHUTDOWN_NOW);
      case SHUT_DOWN -> Holds.shutDown(self);
      case CLOSING -> KnownPools.closing(self);
      case TERMINATED -> KnownPools.mark(self, Format.TERMINATED);
    }
  }

  /** What ended a job, a request or a thread. Noted first, since all else may need memory. */
  private static @Nullable Throwable noted(@Nullable Object thrown) {
    if (thrown != null) {
      JvmVitals.ended((Throwable) thrown);
    }
    return (Throwable) thrown;
  }

  private static void report(Signal signal, Throwable e) {
    try {
      LOG.gap("the probe missed an event (" + signal + "): " + e);
    } catch (Throwable exhausted) {
      LOG.abandon();
    }
  }
}
