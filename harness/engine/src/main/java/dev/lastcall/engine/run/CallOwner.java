package dev.lastcall.engine.run;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.outcome.OpenCall;
import dev.lastcall.history.Job;
import dev.lastcall.history.Life;
import dev.lastcall.history.Task;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells whether a replica that has exited made a call, which the dependency cannot. */
final class CallOwner implements Predicate<OpenCall> {
  /** A line that announces a call may reach the harness this long after the call. */
  private static final long LOG_LAG = 50_000_000;

  private final ReplicaLife exited;
  private final List<Replica> all;
  private final RunClock clock;
  private @Nullable Map<Integer, List<Job>> jobs;

  CallOwner(ReplicaLife exited, List<Replica> all, RunClock clock) {
    this.exited = exited;
    this.all = all;
    this.clock = clock;
  }

  @Override
  public boolean test(OpenCall call) {
    Task task = exited.parts.driver.answers().get(call.task());
    if (task == null) {
      return false;
    }
    if (jobs == null) {
      jobs = exited.probe().jobs().stream().collect(Collectors.groupingBy(Job::task));
    }
    List<Job> own = jobs.getOrDefault(call.task(), List.of());
    // The dependency's clock counts in milliseconds.
    long at = clock.at(call.received());
    if (own.stream().anyMatch(job -> job.started() <= at + 1_000 && at <= job.ended())) {
      return true;
    }
    // A job that returned may have left an asynchronous call behind it.
    if (!own.stream().allMatch(Job::ranWhole)) {
      return false;
    }
    int sentTo = exited.replica.isMessage(task) ? Life.UNKNOWN : task.life();
    int lastToTakeIt =
        all.stream()
            .filter(
                other -> other.life != sentTo && named(other, call) <= call.received() + LOG_LAG)
            .max(Comparator.comparingLong(other -> named(other, call)))
            .map(other -> other.life)
            .orElse(sentTo);
    return lastToTakeIt == exited.replica.life;
  }

  private static long named(Replica replica, OpenCall call) {
    return replica.named.getOrDefault(call.task(), Long.MAX_VALUE);
  }
}
