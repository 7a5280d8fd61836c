package dev.lastcall.history;

import static dev.lastcall.history.Micros.NEVER;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** A life of a {@link Story} in the making. Times are microseconds. */
final class StoryLife {
  final BitSet received = new BitSet();
  final List<Receipt> receipts = new ArrayList<>();
  final List<Pool> pools = new ArrayList<>();
  final List<Job> jobs = new ArrayList<>();
  final List<StackSample> stacks = new ArrayList<>();
  final List<Schedule> schedules = new ArrayList<>();
  final Map<Integer, StackSample> requests = new HashMap<>();
  final long started;
  long ready;
  long terminating = NEVER;
  long signal = NEVER;
  long delivered = NEVER;
  long killed = NEVER;
  int pool;
  Exit exit;
  String gap;
  String failedStart;
  Vitals vitals;

  StoryLife(long started) {
    this.started = started;
  }

  void changeJob(
      Function<Job, Integer> task, Predicate<Job> woken, Function<Job, Job.Origin> origin) {
    Job j = jobs.remove(jobs.size() - 1);
    jobs.add(
        new Job(
            task.apply(j),
            j.pool(),
            j.submitted(),
            j.started(),
            j.interrupted(),
            j.ended(),
            j.fate(),
            j.error(),
            woken.test(j),
            origin.apply(j)));
  }

  Life life(int replica, boolean forwarded) {
    ProbeEvidence probe =
        new ProbeEvidence(
            gap,
            (BitSet) received.clone(),
            List.copyOf(receipts),
            List.copyOf(pools),
            List.copyOf(jobs),
            List.copyOf(stacks),
            List.copyOf(schedules),
            Map.copyOf(requests),
            vitals);
    return new Life(
        replica,
        "sha256:aa",
        forwarded,
        started,
        ready,
        terminating,
        signal,
        delivered,
        killed,
        exit,
        probe,
        failedStart);
  }
}
