package dev.lastcall.history;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the probe saw inside one life of the target. It explains; it never proves completion.
 *
 * @param gap why the evidence is absent or incomplete, or null if it is whole
 * @param received the indexes of the tasks whose request reached the target's HTTP handler
 * @param receipts in order; of a message that came again and again, at least the first and the last
 * @param jobs in the order in which they were submitted
 * @param requestStacks where the handler of a slow request last was, by the task's index
 * @param vitals null if the probe did not watch the JVM itself
 */
public record ProbeEvidence(
    @Nullable String gap,
    BitSet received,
    List<Receipt> receipts,
    List<Pool> pools,
    List<Job> jobs,
    List<StackSample> stacks,
    List<Schedule> schedules,
    Map<Integer, StackSample> requestStacks,
    @Nullable Vitals vitals) {

  /** No evidence, for this reason. */
  public static ProbeEvidence absent(String why) {
    return new ProbeEvidence(
        why, new BitSet(), List.of(), List.of(), List.of(), List.of(), List.of(), Map.of(), null);
  }

  /**
   * The pool whose thread ran a job. For a queue's item, that is the pool of the loop that took it.
   */
  public int runsOn(Job job) {
    int host = job.origin().host();
    return host == Job.NONE ? job.pool() : jobs.get(host).pool();
  }
}
