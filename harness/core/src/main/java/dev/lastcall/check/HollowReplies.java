package dev.lastcall.check;

import dev.lastcall.history.Task;
import dev.lastcall.scenario.Words;
import java.util.IntSummaryStatistics;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Replies that are the outcome, and may not be whole although their status accepts the task. */
record HollowReplies(Evidence evidence) {

  private static final String FIX = "Send a Content-Length, or chunks, so that a cut shows";

  Optional<Result> doubt() {
    if (!evidence.workload().synchronous()) {
      return Optional.empty();
    }
    Pace pace = new Pace(evidence);
    IntSummaryStatistics earlier =
        evidence
            .tasks(task -> task.replySize() >= 0 && task.answered() < evidence.terminating())
            .map(task -> evidence.task(task).replySize())
            .summaryStatistics();
    var brokenOff = new BrokenOffReplies(evidence, pace);
    boolean sizesVary = earlier.getMax() > 2L * earlier.getMin();
    return shrunk(pace, earlier)
        .or(() -> sizesVary ? brokenOff.endedTogether() : Optional.empty())
        .or(brokenOff::interrupted)
        .or(() -> endedByTheExit(pace))
        .or(() -> new SkippedCalls(evidence).doubt(evidence.mayStillFail()));
  }

  /**
   * Many servers send an empty 200 for a handler that gives up without writing, and end a stream in
   * good order for one that gives up halfway. Replies may differ in size, so one is unusual only if
   * it is further off than the earlier ones differed by, or if several are shorter than them all.
   */
  private Optional<Result> shrunk(Pace pace, IntSummaryStatistics earlier) {
    if (earlier.getCount() == 0 || earlier.getMin() == 0) {
      return Optional.empty();
    }
    IntUnaryOperator size = task -> evidence.task(task).replySize();
    boolean several =
        pace.hurried().filter(task -> size.applyAsInt(task) < earlier.getMin()).count() > 1;
    long least = earlier.getMin() - (several ? 0L : earlier.getMax() - earlier.getMin());
    long most = 2L * earlier.getMax() - earlier.getMin();
    int[] hollow =
        IntStream.concat(
                evidence.tasks(task -> task.replySize() == 0),
                pace.hurried()
                    .filter(task -> size.applyAsInt(task) < least || size.applyAsInt(task) > most))
            .distinct()
            .toArray();
    return hollow.length == 0
        ? Optional.empty()
        : Optional.of(
            Result.inconclusive(
                    Words.count(hollow.length, "task")
                        + " got a reply that was empty, or both early and of an unusual size, once"
                        + " the stop began",
                    "Finish a request that is open at the signal, or answer it with "
                        + evidence.workload().carrier().notNow()
                        + ".")
                .detail(
                    "every earlier reply had from %s to %s bytes; the first of these had %s"
                        .formatted(earlier.getMin(), earlier.getMax(), size.applyAsInt(hollow[0])))
                .detail(evidence.examples(hollow)));
  }

  /** A reply with no length ends when its connection does, and so when the target exits. */
  private Optional<Result> endedByTheExit(Pace pace) {
    long last = evidence.intake().lastReply() - evidence.tolerances().timer();
    int[] early =
        pace.hurried()
            .filter(task -> evidence.task(task).trouble() == Task.Trouble.UNFRAMED)
            .filter(task -> evidence.task(task).answered() >= last)
            .toArray();
    return early.length == 0
        ? Optional.empty()
        : Optional.of(
            Result.inconclusive(
                    Words.count(early.length, "task")
                        + " got a reply with no length, which ended early as the target exited",
                    "Finish open requests before exiting. " + FIX + ".")
                .detail("no reply before the signal took under " + Words.time(pace.quickest()))
                .detail(evidence.examples(early)));
  }

  Optional<String> blindSpot() {
    long count = evidence.tasks(task -> task.trouble() == Task.Trouble.UNFRAMED).count();
    String taken = " got a reply with no length, which was taken as whole. ";
    String rule = ", or say how a whole one ends in outcomes.response.ends-with";
    return count == 0
        ? Optional.empty()
        : Optional.of(Words.count(count, "task") + taken + FIX + rule);
  }
}
