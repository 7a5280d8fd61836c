package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.check.RefusalCauses.Cause;
import dev.lastcall.history.Answer;
import dev.lastcall.history.History;
import dev.lastcall.history.Life;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Words;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The tasks that no replica accepted while one was stopped, or while all were replaced. */
final class Refusals {
  private final Evidence evidence;
  private final History history;
  private final long traffic;
  private final int[] offered;
  private final RefusalCauses causes;

  Refusals(Evidence evidence, long traffic) {
    this.evidence = evidence;
    this.traffic = traffic;
    history = evidence.history();
    causes = new RefusalCauses(evidence, traffic);
    boolean rollout = history.plan().rollout() != null;
    long from = rollout ? history.timeOf(Mark.Kind.ROLLOUT_BEGAN) : evidence.terminating();
    offered =
        evidence
            .tasks(task -> task.due() >= from && task.trouble() != Task.Trouble.DRIVER)
            .filter(task -> !evidence.deliveries().isMessage(task))
            .filter(
                task ->
                    rollout
                        ? duringRollout(evidence.task(task))
                        : evidence.task(task).due() - from < traffic)
            .toArray();
  }

  /**
   * The last replica to start may have had few tasks by the time the last old one exits, and that
   * one's traffic may outlast it.
   */
  private boolean duringRollout(Task task) {
    return !history.isReplacement(task.life())
        || task.due() - evidence.tolerances().frozen() < history.timeOf(Mark.Kind.ROLLOUT_ENDED);
  }

  Result judge() {
    if (offered.length == 0) {
      return Result.inconclusive(
          "no task was offered after the stop began",
          "Let the load go on beyond stop.at plus stop.traffic.");
    }
    String span =
        history.plan().rollout() != null
            ? " during the rollout"
            : " in the " + Words.time(traffic) + " after termination began";
    int[] refused = unaccepted().filter(task -> !lingered(task) && !shed(task)).toArray();
    if (refused.length == 0
        && traffic > 0
        && Arrays.stream(offered).noneMatch(this::metTermination)) {
      return Result.tooEasy(
          "no task went to a terminating replica while it still got traffic",
          "Raise the rate, or lengthen stop.traffic.");
    }
    if (refused.length == 0) {
      long excused = unaccepted().count();
      return Result.pass(
          "all %s tasks offered%s were accepted".formatted(offered.length, span)
              + (excused == 0 ? "" : ", but for " + excused + " that may be turned away"));
    }
    Map<Cause, List<Integer>> byCause =
        Arrays.stream(refused)
            .boxed()
            .collect(Collectors.groupingBy(causes::of, LinkedHashMap::new, Collectors.toList()));
    Bounds count =
        byCause.entrySet().stream()
            .map(each -> count(each.getKey(), each.getValue()))
            .reduce(Bounds.exactly(0), Bounds::plus);
    return Result.fail(
            "%s of %s tasks were refused%s".formatted(refused.length, offered.length, span),
            byCause.keySet().stream().map(Cause::fix).distinct().collect(Collectors.joining(" ")))
        .details(
            byCause.entrySet().stream()
                .map(each -> Words.some(each.getValue().size(), each.getKey().how()))
                .toList())
        .brief()
        .detail(evidence.examples(refused))
        .judged(count.within(0));
  }

  Optional<String> blindSpot() {
    long count = unaccepted().filter(this::lingered).count();
    return count == 0
        ? Optional.empty()
        : Optional.of(
            Words.were(count, "task")
                + " turned away on a connection that had stayed with a replica after its traffic"
                + " ended"
                + (traffic == 0 ? ". To judge what comes after the signal, set stop.traffic" : ""));
  }

  private Bounds count(Cause cause, List<Integer> tasks) {
    List<Task> doubtful = tasks.stream().map(evidence::task).filter(it -> !leftEarly(it)).toList();
    LongStream times = doubtful.stream().mapToLong(Task::answered);
    return Bounds.exactly(tasks.size() - doubtful.size())
        .plus(
            cause.underLoad() || DriverLag.since(history) != NEVER
                ? evidence.pauses().countUnderLoad(times)
                : evidence.pauses().countAtAnyLoad(times));
  }

  /** Whether its replica had obeyed the signal and gone within the traffic. No pause does that. */
  private boolean leftEarly(Task task) {
    Life life = history.lives().get(task.life());
    return life.exit() != null
        && life.signal() <= life.exit().at()
        && life.exit().at() <= task.due()
        && task.due() < causes.withdrawn(life);
  }

  private boolean metTermination(int index) {
    Task task = evidence.task(index);
    Life life = history.lives().get(task.life());
    return task.due() >= life.terminating() && task.due() < causes.withdrawn(life);
  }

  private IntStream unaccepted() {
    return Arrays.stream(offered).filter(task -> evidence.task(task).answer() != Answer.ACCEPTED);
  }

  /** Turning a client away is how a replica that gets no new traffic sends it elsewhere. */
  private boolean lingered(int index) {
    Task task = evidence.task(index);
    Life life = history.lives().get(task.life());
    return causes.anyInService(task)
        && (task.due() >= causes.withdrawn(life)
            || (traffic == 0 && task.answered() >= life.signal()));
  }

  /** A rejection that bounded-rejections judges. */
  private boolean shed(int index) {
    Task task = evidence.task(index);
    return task.answer() == Answer.REJECTED
        && evidence.ledger().workload(index).expect().rejections() != null
        && task.answered() < history.lives().get(task.life()).terminating()
        && (!causes.beforeItServed(task) || causes.afterItTookOver(task));
  }
}
