package dev.lastcall.probe.watch;

import static java.util.Objects.requireNonNull;

import dev.lastcall.probe.log.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Netty's executors. They are busy with their own affairs, so only a task's work and the
 * application's periodic work are recorded.
 */
final class EventLoops {
  private static final String PACKAGE = "io.netty.util.concurrent.";
  private static final PrivateField PARENT = new PrivateField("parent");
  private static final PrivateField MAX_PENDING = new PrivateField("maxPendingTasks");
  private static final PrivateField PERIOD = new PrivateField("periodNanos");

  /** Other executors, and releases before 4.1.76, run their tasks where the probe cannot see. */
  private static final ClassValue<Boolean> FOLLOWED =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return type.getName().startsWith("io.netty.")
              && Subtypes.supertype(type, PACKAGE + "SingleThreadEventExecutor") != null
              && WorkLayer.declares(
                  requireNonNull(Subtypes.supertype(type, PACKAGE + "AbstractEventExecutor")),
                  "runTask");
        }
      };

  /** A scheduled task also passes through execute(), on its way to the loop's own timer. */
  static void executing(@Nullable Object work, Object loop) {
    if (work != null && !isScheduled(work)) {
      offer(work, loop);
    }
  }

  static void scheduling(@Nullable Object work, Object loop) {
    if (work != null && Long.valueOf(0).equals(PERIOD.of(work))) {
      offer(work, loop);
    } else if (work != null && FOLLOWED.get(loop.getClass())) {
      WatchedSchedule.begin(work, group(loop).pool);
    }
  }

  /** A scheduled task is run once to be filed, so it tells itself when its work begins. */
  static void running(@Nullable Object work, Object owner) {
    if (work != null && !isScheduled(work)) {
      Runs.enterElsewhere(work, owner);
    }
  }

  static void mark(Object loop, int type) {
    if (FOLLOWED.get(loop.getClass())) {
      group(loop).mark(loop, type);
    }
  }

  private static void offer(Object work, Object loop) {
    Context giver = Context.ofGiver();
    if (giver != null && giver.taskOf(work) != Format.NO_TASK && FOLLOWED.get(loop.getClass())) {
      WatchedJob job = WatchedJob.of(work, group(loop).pool, giver);
      if (job.carried != Format.NO_TASK) {
        Offers.enter(Pending.ELSEWHERE, work, loop, job);
      }
    }
  }

  private static boolean isScheduled(Object work) {
    return work instanceof Future
        && work.getClass().getName().equals(PACKAGE + "ScheduledFutureTask");
  }

  private static PoolGroup group(Object loop) {
    PoolGroup known = PoolGroup.ALL.get(loop);
    if (known != null) {
      return known;
    }
    synchronized (EventLoops.class) {
      known = PoolGroup.ALL.get(loop);
      if (known != null) {
        return known;
      }
      List<Object> loops = new ArrayList<>();
      if (PARENT.of(loop) instanceof Iterable<?> siblings) {
        for (Object sibling : siblings) {
          loops.add(sibling);
        }
      }
      loops = loops.contains(loop) ? loops : List.of(loop);
      PoolGroup group = new PoolGroup("EVENT_LOOP", loops.size(), MAX_PENDING.intOf(loop));
      for (Object member : loops) {
        group.join(member);
      }
      return group;
    }
  }
}
