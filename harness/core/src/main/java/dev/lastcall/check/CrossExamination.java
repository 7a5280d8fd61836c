package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Sighting;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Holds a workload's outcomes against what the probe and the stubs saw of the same tasks. */
final class CrossExamination {

  private static final String AT_THE_END =
      "Point outcomes at something that is written only when the work has succeeded";

  /** How a second witness contradicts an outcome. */
  private record Objection(String headline, String quote, String fix) {}

  private final Evidence evidence;
  private final Ledger ledger;
  private final long timer;

  private final JobEndings endings;
  private final Wordings wordings;

  /** The sources from which the workload clears old outcomes away, as it did before the stop. */
  private final Set<String> cleared;

  /**
   * A job that threw, or work that was not done, is at worst a failure, so the share that may fail
   * covers it too.
   */
  private long fallbacksLeft;

  CrossExamination(Evidence evidence) {
    this.evidence = evidence;
    ledger = evidence.ledger();
    timer = evidence.tolerances().timer();

    endings = new JobEndings(evidence);
    wordings = new Wordings(evidence);
    cleared =
        evidence
            .sightings(Sighting.Kind.GONE)
            .filter(gone -> gone.at() < evidence.terminating())
            .map(Sighting::text)
            .collect(Collectors.toSet());
    fallbacksLeft = evidence.mayStillFail();
  }

  /** A result for each way in which the witnesses disagree. */
  List<Result> doubts() {
    Map<String, Objection> firsts = new HashMap<>();
    Map<Objection, IntStream.Builder> tasks = new LinkedHashMap<>();
    for (int task : evidence.tasks(Answer.ACCEPTED).toArray()) {
      objection(task)
          .map(objection -> firsts.computeIfAbsent(objection.headline, key -> objection))
          .ifPresent(first -> tasks.computeIfAbsent(first, key -> IntStream.builder()).add(task));
    }
    List<Result> doubts = new ArrayList<>();
    tasks.forEach((first, doubted) -> doubts.add(doubt(first, doubted.build().toArray())));
    workLeftOver().ifPresent(doubts::add);
    new SkippedCalls(evidence).doubt(fallbacksLeft).ifPresent(doubts::add);
    return doubts;
  }

  private Result doubt(Objection first, int[] tasks) {
    String headline = Words.were(tasks.length, "task") + " counted as " + first.headline;
    return Result.inconclusive(headline, first.fix)
        .detail(evidence.task(tasks[0]).id() + ": " + first.quote)
        .detail(evidence.examples(tasks));
  }

  /** Work with no id that never ran must belong to tasks which that life did not complete. */
  private Optional<Result> workLeftOver() {
    List<Job> left =
        Suspect.neverStarted(evidence, Roles.Role.WORK).stream()
            .filter(job -> evidence.pool(job).isNamed(evidence.expect().pool()))
            .toList();
    long open =
        evidence
            .whole()
            .tasks(task -> task.answer() != Answer.UNSENT && task.answer() != Answer.REJECTED)
            .filter(task -> !evidence.completedInFirstLife(task))
            .count();
    return left.size() <= open
        ? Optional.empty()
        : Optional.of(
            Result.inconclusive(
                "%s on %s never ran, yet the outcomes leave only %s to account for them"
                    .formatted(
                        Words.count(left.size(), "job"),
                        PoolView.quoted(evidence.pool(left.get(0))),
                        Words.count(open, "task")),
                AT_THE_END + ", and wait for that pool before exiting."));
  }

  private Optional<Objection> objection(int task) {
    State state = ledger.state(task);
    long seen = ledger.finished(task);
    if (state == State.COMPLETED && !ledger.finishedInFirstLife(task)) {
      return byOnce(task).or(() -> byLaterReading(task));
    }
    if (state == State.COMPLETED) {
      return byProbe(task, seen)
          .or(() -> new Acknowledgements(evidence).deadLetterOf(task).map(this::deadLettered))
          .or(() -> byStubs(task, seen))
          .or(() -> byOnce(task))
          .or(() -> byLine(task))
          .or(() -> byLaterReading(task));
    }
    return state == State.FAILED ? droppedRetry(task, seen) : Optional.empty();
  }

  private Optional<Objection> byProbe(int task, long seen) {
    List<Job> work = evidence.work(task);
    if (work.isEmpty() || evidence.probe().gap() != null || evidence.workload().synchronous()) {
      return Optional.empty();
    }
    Job job = endings.deciding(work);
    if (endings.doneAgain(job, task)
        || endings.fellBack(job, task)
        || work.stream().anyMatch(twin -> endings.standsIn(twin, job, task))) {
      return Optional.empty();
    }
    String pool = PoolView.quoted(evidence.pool(job));
    String outcome = "its outcome was seen " + evidence.when(seen);
    if (endings.neverRan(job, seen)) {
      return Optional.of(
          new Objection(
              "completed, though " + pool + " never ran them",
              outcome + ", while its job had not started",
              AT_THE_END + ", not when it is accepted."));
    }
    if (job.fate() == Job.Fate.THREW) {
      if (job.ended() < evidence.signal() && fallbacksLeft-- > 0) {
        return Optional.empty();
      }

      return Optional.of(
          new Objection(
              "completed, though their jobs threw",
              outcome + ", and its job on " + pool + " threw " + job.error(),
              AT_THE_END
                  + ", and not in a finally block or whenComplete(). If a fallback completes such"
                  + " tasks, allow their share with expect.failed."));
    }
    if (endings.cutShort(job, seen)) {
      String cut =
          job.interrupted() != NEVER
              ? "was interrupted " + evidence.when(job.interrupted())
              : "was still running at the end";
      return Optional.of(
          new Objection(
              "completed but cut short",
              outcome + ", and its job on " + pool + " " + cut,
              AT_THE_END + ", not when it starts or in a finally block."));
    }
    return endings.endedOnTheSignal(job)
        ? Optional.of(
            new Objection(
                "completed, though their jobs ended early at the signal",
                "%s, and its job on %s ran for only %s, less than any before the signal"
                    .formatted(outcome, pool, Words.time(job.ended() - job.started())),
                "Let a job that has begun finish its work, or hand its task back. If the signal"
                    + " only ends a wait, name the work itself in outcomes.once."))
        : Optional.empty();
  }

  /** A task that gave up waiting for a reply, and went on without it, ends well after its call. */
  private Optional<Objection> byStubs(int task, long seen) {
    long written = evidence.times().written(task).atLeast();
    return ledger.sightings(task, Sighting.Kind.OPEN_CALL).stream()
        .filter(call -> written <= call.at() + timer || written >= evidence.signal())
        .findFirst()
        .map(
            call ->
                new Objection(
                    "completed, though a call of theirs was still open at the exit",
                    "its outcome was seen %s, and %s had not answered its call"
                        .formatted(evidence.when(seen), call.text()),
                    "Write the outcome once the reply has come, and wait for open calls before"
                        + " exiting."));
  }

  private Objection deadLettered(Sighting letter) {
    return new Objection(
        "completed, though they were dead-lettered",
        "it has an outcome, and then went to " + letter.text(),
        AT_THE_END + ".");
  }

  private Optional<Objection> byOnce(int task) {
    boolean missing = ledger.missedByOnce(task) && fallbacksLeft-- <= 0;
    return missing
        ? Optional.of(
            new Objection(
                "completed, though outcomes.once never showed them",
                "it has an outcome, and no row in the second source",
                AT_THE_END
                    + (evidence.faultBetween(evidence.task(task).sent(), ledger.finished(task))
                        ? ". If a fallback completes such tasks, allow their share with"
                            + " expect.failed."
                        : ", and commit or flush that work before exiting.")))
        : Optional.empty();
  }

  private Optional<Objection> byLine(int task) {
    // A second source outvotes the wording, but it may show a step that the stop then undid.
    boolean once = !ledger.sightings(task, Sighting.Kind.ONCE).isEmpty();
    return wordings
        .unusual(task)
        .filter(line -> !once || ledger.finished(task) >= evidence.terminating())
        .map(
            line ->
                new Objection(
                    "completed by a line that is worded unlike the usual one",
                    "its line was worded as in \"%s\", where the usual one is \"%s\""
                        .formatted(line, wordings.usual()),
                    "Make outcomes.log match only what a success prints. If both lines are"
                        + " successes, list the words in which they differ under"
                        + " outcomes.ignore-words."));
  }

  private Optional<Objection> byLaterReading(int task) {
    return ledger.sightings(task, Sighting.Kind.GONE).stream()
        .filter(gone -> !cleared.contains(gone.text()) && !evidence.workload().sight().once())
        .findFirst()
        .map(
            gone ->
                new Objection(
                    "completed, though their outcomes disappeared after the stop began",
                    "its outcome was seen %s, and was gone %s"
                        .formatted(evidence.when(ledger.finished(task)), evidence.when(gone.at())),
                    "Keep the results across a stop and a start. If they are cleared on purpose,"
                        + " name the work itself in outcomes.once."));
  }

  private Optional<Objection> droppedRetry(int task, long seen) {
    return evidence.work(task).stream()
        .filter(job -> job.started() == NEVER && endings.neverRan(job, seen + timer))
        .filter(job -> seen < evidence.signal() || job.origin().trigger() == Job.Trigger.DELAYED)
        .findFirst()
        .map(
            job ->
                new Objection(
                    "failed, though more of their work was waiting and never ran",
                    "it was seen as failed %s, and %s still held a job of it"
                        .formatted(evidence.when(seen), PoolView.quoted(evidence.pool(job))),
                    "Record a failure only when no retry is left, and hand back the retries at"
                        + " shutdown."));
  }
}
