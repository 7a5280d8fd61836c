package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.check.LossCause.Why;
import dev.lastcall.history.Job;
import dev.lastcall.scenario.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Says how a message was lost, from what its broker and the probe last saw of it. */
record MessageLoss(Evidence evidence, int task) {
  /** Where the broker's account of it ends. */
  enum Place {
    /** The broker still has it, and no witness shows whether the last life got it. */
    IN_BROKER,
    UNDELIVERED,
    UNACKNOWLEDGED,
    /** The broker is done with it, though no life got it. */
    SKIPPED,
    ACKNOWLEDGED
  }

  /** Tasks with equal keys were lost in the same way. */
  String key() {
    return place() + " " + life() + job().map(job -> job.pool() + " " + job.fate()).orElse("");
  }

  /** The cause. The function tells what became of a job of the first life. */
  Why why(Function<Job, Why> ofJob) {
    Deliveries.Terms terms = deliveries().terms(task);
    String raise =
        " If it only needs longer than "
            + Words.time(evidence.history().plan().settle())
            + ", raise settle.";
    String alive = "Keep the consumer alive after an error, and let it connect again." + raise;
    String after = life() > 0 && !evidence.isReplica() ? " after the restart" : "";
    return switch (place()) {
      case IN_BROKER ->
          new Why(
              "were still in the broker at the end, and the target had stopped finishing any"
                  + after,
              alive);
      case UNDELIVERED ->
          new Why("were never delivered" + after + ", though the target ran", alive);
      case UNACKNOWLEDGED ->
          new Why(
              "were delivered"
                  + after
                  + ", and neither finished nor acknowledged"
                  + job().map(job -> "; their last job " + fate(job)).orElse(""),
              "Find what holds them or makes them fail each time. Give up on such a message, to a"
                  + " dead-letter queue."
                  + raise);
      case SKIPPED ->
          new Why(
              "were never delivered, and went from the broker all the same",
              "Use a durable queue that outlives its consumer, with no limit that drops messages."
                  + " On Kafka, keep the group's name, and neither seek nor reset to the end.");
      case ACKNOWLEDGED -> acknowledged(terms, after, ofJob);
    };
  }

  private Why acknowledged(Deliveries.Terms terms, String after, Function<Job, Why> ofJob) {
    String done = terms.acknowledged() + after;
    String last = "Finish each message, and only then " + terms.acknowledge() + ".";
    Job job = job().orElse(null);
    if (job == null) {
      return new Why(done + " with no outcome", last + " Record or dead-letter one that fails.");
    }
    return switch (job.fate()) {
      case QUEUED, DRAINED, RUNNING ->
          new Why(
              "%s while the task was still %s on %s, and it never finished"
                  .formatted(
                      done, job.fate() == Job.Fate.RUNNING ? "running" : "queued", pool(job)),
              last + " Automatic commits and acknowledgements do not wait for a pool.");
      case REFUSED, DISCARDED, DROPPED_AFTER_SHUTDOWN, EVICTED, HANDLED, CANCELLED ->
          new Why(
              done + ", though the task " + fate(job),
              "Take no more than the pool has room for, and give back a message that it does not"
                  + " take. "
                  + last);
      case THREW, RETURNED, CALLER_RAN ->
          life() > 0
              ? new Why(done + ", though the task " + fate(job), last)
              : new Why(
                  done + ", but " + ofJob.apply(job).how(), last + " " + ofJob.apply(job).fix());
    };
  }

  private String fate(Job job) {
    return switch (job.fate()) {
      case QUEUED, DRAINED -> "was still queued on " + pool(job);
      case RUNNING -> "was still running on " + pool(job);
      case REFUSED -> "was refused by " + pool(job);
      case DISCARDED, DROPPED_AFTER_SHUTDOWN, EVICTED, HANDLED ->
          "was dropped by the "
              + evidence.history().lives().get(life()).probe().pools().get(job.pool()).policy()
              + " of "
              + pool(job);
      case CANCELLED -> "was cancelled on " + pool(job);
      case THREW, RETURNED, CALLER_RAN ->
          (job.error() == null ? "recorded nothing" : "threw " + job.error()) + " on " + pool(job);
    };
  }

  private String pool(Job job) {
    return PoolView.quoted(evidence.history().lives().get(life()).probe().pools().get(job.pool()));
  }

  private Place place() {
    int life = life();
    boolean seen = deliveries().seen(task, life);
    boolean delivered = deliveries().to(life, task).findAny().isPresent();
    if (deliveries().left(task)) {
      return !seen ? Place.IN_BROKER : delivered ? Place.UNACKNOWLEDGED : Place.UNDELIVERED;
    }
    return seen && !delivered ? Place.SKIPPED : Place.ACKNOWLEDGED;
  }

  /** The last life that the broker had it for. */
  private int life() {
    return evidence.history().restarted() != NEVER && deliveries().outlivedFirstLife(task) ? 1 : 0;
  }

  /** The last of its jobs in that life that did not simply return, or else the last. */
  private Optional<Job> job() {
    List<Job> jobs = life() == 0 ? evidence.work(task) : evidence.ledger().jobs(task, 1);
    return jobs.stream()
        .reduce(
            (earlier, later) ->
                later.ranWhole() && !earlier.ranWhole() && earlier.fate().admitted()
                    ? earlier
                    : later);
  }

  private Deliveries deliveries() {
    return evidence.deliveries();
  }
}
