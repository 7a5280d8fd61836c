package dev.lastcall.probe.watch;

import dev.lastcall.probe.log.Format;
import java.util.Date;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/** Follows work from the call that offers it to a pool until it is admitted or rejected. */
final class Offers {
  /** Notes the delay or the date of the work that is about to be offered. */
  @SuppressWarnings("JavaUtilDate")
  static void delaying(@Nullable Object when) {
    if (when instanceof Long delay
        ? delay > 0
        : when instanceof Date date && date.getTime() > System.currentTimeMillis()) {
      Context.current().trigger = Format.DELAYED;
    }
  }

  static void repeating(@Nullable Object period) {
    if (period instanceof Long millis && millis != 0) {
      Context.current().trigger = Format.PERIODIC;
    }
  }

  static void enter(@Nullable Object work, Object executor) {
    WatchedPool pool = KnownPools.of(executor);
    if (pool == null) {
      return;
    }
    Context context = Context.current();
    Pending pending = executor instanceof ForkJoinPool ? Pending.FORKED : Pending.QUEUED;
    Frame outer = context.top;
    WatchedJob job = null;
    JobLine line = null;
    if (outer != null && outer.owner == executor && outer.work == work && outer.line != null) {
      // A rejection handler is offering the same job again.
      job = outer.job;
      line = outer.line;
      outer.line = null;
    } else if (work != null
        && !OrderedTasks.isRunner(work)
        && !WatchedSchedule.watch(work, pool, context)) {
      job = WatchedJob.of(work, pool, context);
      // The timer of orTimeout can be cancelled before it is offered. That empties it, so it looks
      // like the caller's work, and it never runs. Asked second, this cannot miss the emptying.
      if (pending == Pending.FORKED && work instanceof ForkJoinTask<?> task && task.isDone()) {
        job = null;
      } else {
        Holds.handingOff(job);
        line = pending.offer(work, job);
      }
    }
    context.push(Frame.giving(Frame.Kind.OFFER, executor, work, context, job).in(pending, line));
  }

  /** Begins an offer to something other than an executor of the JDK's. */
  static void enter(Pending pending, Object work, Object owner, WatchedJob job) {
    Holds.handingOff(job);
    Context context = Context.current();
    JobLine line = pending.offer(work, job);
    context.push(Frame.giving(Frame.Kind.OFFER, owner, work, context, job).in(pending, line));
  }

  /** Settles an offer that a queue answered with false, or whose rejection handler returned. */
  static void settleAt(Object owner, int type) {
    Frame offer = Context.top(Frame.Kind.OFFER);
    if (offer != null && offer.owner == owner) {
      settle(offer, type);
    }
  }

  static void leave(Object executor, boolean threw) {
    settle(Context.pop(Frame.Kind.OFFER, executor), threw ? Format.REFUSED : Format.SUBMITTED);
  }

  static void runInCaller(Object policy) {
    Frame offer = Context.top(Frame.Kind.OFFER);
    WatchedJob job = settle(offer, Format.CALLER_STARTED);
    if (offer != null && job != null) {
      Context.current().push(Frame.running(policy, offer.work, job));
    }
  }

  /** A policy that neither ran the job nor offered it again has found the pool shut down. */
  static void policyLeft(Object policy, @Nullable Throwable thrown) {
    Runs.leave(policy, thrown);
    if (thrown == null) {
      settle(Format.DROPPED_AFTER_SHUTDOWN);
    }
  }

  /** Settles the current thread's offer, unless something further in has. */
  static void settle(int type) {
    settle(Context.top(Frame.Kind.OFFER), type);
  }

  private static @Nullable WatchedJob settle(@Nullable Frame offer, int type) {
    if (offer == null || offer.line == null || offer.work == null || offer.job == null) {
      return null;
    }
    JobLine line = offer.line;
    offer.line = null;
    WatchedJob rejected = null;
    switch (type) {
      case Format.SUBMITTED -> line.admit(offer.job);
      case Format.HANDLED -> line.setAside(offer.job);
      default -> rejected = line.withdraw(offer.job);
    }
    offer.pending.tidy(offer.work, line);
    if (rejected != null && type == Format.CALLER_STARTED) {
      rejected.start(type);
    } else if (rejected != null) {
      rejected.leave(type);
    }
    return rejected;
  }
}
