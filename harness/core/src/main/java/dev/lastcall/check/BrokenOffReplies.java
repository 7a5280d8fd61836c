package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Occupancy;
import dev.lastcall.history.Span;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Replies that look whole, and that came at the moment at which the stop broke off their work. */
record BrokenOffReplies(Evidence evidence, Pace pace) {
  private static final String OR_ONCE =
      " If they are whole, name the work itself in outcomes.once.";

  /**
   * Where replies differ too much in size to look short, a stop that ends them all at once shows.
   */
  Optional<Result> endedTogether() {
    long timer = evidence.tolerances().timer();
    if (pace.usual() <= 2 * timer || evidence.workload().sight().once()) {
      return Optional.empty();
    }
    long signal = evidence.signal();
    // A target that works in batches ends as many together before the signal too.
    Stream<Span> endings =
        accepted()
            .filter(task -> task.answered() < signal)
            .map(task -> new Span(task.answered(), task.answered() + timer));
    int usual = Math.max(2, Occupancy.of(endings).peak());
    int[] open =
        evidence
            .tasks(
                task ->
                    task.answer() == Answer.ACCEPTED
                        && task.sent() < signal
                        && task.answered() >= signal)
            .toArray();
    long last = evidence.answers(open).max().orElse(NEVER);
    int[] together =
        Arrays.stream(open)
            .filter(task -> evidence.task(task).answered() >= last - timer)
            .toArray();
    // Tasks that came at once may end at once, and so may those that a fault lets go.
    boolean explained =
        last - timer > evidence.delivered()
            && (Arrays.stream(together)
                    .allMatch(
                        task ->
                            evidence.task(task).sent() <= evidence.task(together[0]).sent() + timer)
                || evidence.history().faults().stream()
                    .anyMatch(fault -> fault.ended() >= signal && fault.ended() <= last));
    return together.length <= usual || explained
        ? Optional.empty()
        : Optional.of(
            Result.inconclusive(
                    "the last %s replies that were open at the signal all ended %s, though one usually took %s"
                        .formatted(together.length, evidence.when(last), Words.time(pace.usual())),
                    "Finish a reply that has begun, or cut its connection." + OR_ONCE)
                .detail(evidence.examples(together)));
  }

  /** An interrupt ended more handlers' waits than there were tasks that were not accepted. */
  Optional<Result> interrupted() {
    List<Job> woken =
        Stream.of(Roles.Role.WORK, Roles.Role.HELPER)
            .flatMap(
                role ->
                    evidence
                        .jobs(role)
                        .filter(job -> role == Roles.Role.WORK || job.task() == Task.NONE))
            .filter(
                job ->
                    job.woken() && job.interrupted() >= evidence.signal() && job.ended() != NEVER)
            .toList();
    long from = woken.stream().mapToLong(Job::interrupted).min().orElse(NEVER);
    int[] open = evidence.tasks(task -> task.sent() < from && task.answered() >= from).toArray();
    List<Job> handlers =
        woken.stream()
            .filter(job -> Arrays.stream(open).anyMatch(task -> handles(job, task)))
            .toList();
    long turnedAway = Arrays.stream(open).filter(task -> !succeeded(task)).count();
    int[] doubted =
        Arrays.stream(open)
            .filter(this::succeeded)
            .filter(
                task ->
                    handlers.stream().anyMatch(job -> handles(job, task) && endedWith(job, task)))
            .toArray();
    return doubted.length == 0
            || handlers.size() <= turnedAway
            || evidence.workload().sight().once()
        ? Optional.empty()
        : Optional.of(
            Result.inconclusive(
                    "%s answered as done just as an interrupt ended their waits on %s, %s"
                        .formatted(
                            Words.were(doubted.length, "task"),
                            PoolView.quoted(evidence.pool(handlers.get(0))),
                            evidence.when(from)),
                    "Answer a task that is interrupted with "
                        + evidence.workload().carrier().notNow()
                        + "."
                        + OR_ONCE)
                .detail(evidence.examples(doubted)));
  }

  private boolean succeeded(int task) {
    return evidence.task(task).answer() == Answer.ACCEPTED && !evidence.task(task).endedEarly();
  }

  /** A server submits a request's own job before it has read the id. */
  private boolean handles(Job job, int task) {
    long waited = job.submitted() - evidence.task(task).sent();
    return job.task() == task
        || (job.task() == Task.NONE && waited >= 0 && waited <= evidence.tolerances().timer());
  }

  private boolean endedWith(Job job, int task) {
    long answered = evidence.task(task).answered();
    return answered >= job.interrupted()
        && answered <= job.interrupted() + evidence.tolerances().late();
  }

  private Stream<Task> accepted() {
    return evidence.tasks(Answer.ACCEPTED).mapToObj(evidence::task);
  }
}
