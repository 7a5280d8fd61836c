package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Life;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Span;
import dev.lastcall.scenario.State;
import dev.lastcall.verdict.Loss;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where one replica's part stands in its run.
 *
 * @param run the whole run, through every workload
 * @param life {@link Life#UNKNOWN} for the messages that no replica is known to have had
 * @param tasks the run's index of each of the part's tasks
 */
@SuppressWarnings("ArrayRecordComponent") // A million boxed indexes would not fit.
record ReplicaView(Evidence run, int life, int[] tasks) {

  /** A view for each replica that was ever ready, and one for the messages that none had. */
  static List<ReplicaView> of(Evidence run) {
    Ledger ledger = run.ledger();
    Holders holders = new Holders(ledger);
    List<Life> lives = run.history().lives();
    Map<Integer, IntStream.Builder> tasks = new LinkedHashMap<>();
    IntStream.range(0, lives.size())
        .filter(life -> life == 0 || lives.get(life).ready() != NEVER)
        .forEach(life -> tasks.put(life, IntStream.builder()));
    for (int task : run.tasks().toArray()) {
      int[] had =
          run.deliveries().isMessage(task)
              ? hadMessage(holders.of(task), ledger.state(task), tasks::containsKey)
              : new int[] {ledger.task(task).life()};
      Arrays.stream(had)
          .forEach(life -> tasks.computeIfAbsent(life, unknown -> IntStream.builder()).add(task));
    }
    return tasks.entrySet().stream()
        .map(each -> new ReplicaView(run, each.getKey(), each.getValue().build().toArray()))
        .toList();
  }

  /** Only the last to have a message answers for it if it did not complete. */
  private static int[] hadMessage(
      List<Holders.Held> held, @Nullable State state, Predicate<Integer> viewed) {
    int[] lives = held.stream().map(Holders.Held::life).filter(viewed).mapToInt(it -> it).toArray();
    if (lives.length == 0) {
      return new int[] {Life.UNKNOWN};
    }
    return state == State.COMPLETED
        ? Arrays.stream(lives).distinct().toArray()
        : new int[] {lives[lives.length - 1]};
  }

  String name() {
    return life == Life.UNKNOWN ? "an unknown replica" : run.history().nameOf(life);
  }

  boolean stoppedUnderLoad() {
    return ReplicaHistory.stoppedUnderLoad(run.history(), life);
  }

  /** Whether it runs something else than the old replicas, and so must earn its own passes. */
  boolean otherVersion() {
    Plan.Rollout rollout = run.history().plan().rollout();
    return rollout != null && rollout.version() != null && run.history().isReplacement(life);
  }

  /** Whether the run has messages that no replica is known to have had. */
  boolean anyUnplaced() {
    return run.replicas().stream().anyMatch(each -> each.view().life() == Life.UNKNOWN);
  }

  /** When another replica had one of its tasks that it never had again, or NEVER. */
  long passedOn(int task) {
    long at = NEVER;
    for (Holders.Held held : new Holders(run.ledger()).of(tasks[task])) {
      at = held.life() == life ? NEVER : Math.min(at, held.at());
    }
    return at;
  }

  /** A loss of its tasks, as one of the run's. */
  Loss inRun(Loss loss) {
    List<Integer> lost = loss.tasks().stream().map(task -> tasks[task]).toList();
    String verb = run.deliveries().isMessage(lost.get(0)) ? "; last taken by " : "; accepted by ";
    String others =
        lost.stream()
            .flatMap(task -> new Holders(run.ledger()).of(task).stream())
            .map(Holders.Held::life)
            .filter(other -> other != life && !run.deliveries().isMessage(lost.get(0)))
            .distinct()
            .sorted()
            .map(run.history()::nameOf)
            .collect(Collectors.joining(" and "));
    return new Loss(
        loss.how()
            + (life == Life.UNKNOWN ? "" : verb + name())
            + (others.isEmpty() ? "" : ", and then named in the log of " + others),
        loss.fix(),
        lost);
  }

  /** From when it was seen to have a task of another replica, for as long as that surely lasted. */
  Stream<Span> seenTakenOver() {
    Holders holders = new Holders(run.ledger());
    return run.tasks(task -> task.life() != life && task.answer() == Answer.ACCEPTED)
        .filter(task -> !run.deliveries().isMessage(task))
        .boxed()
        .flatMap(
            task ->
                holders.of(task).stream()
                    .filter(held -> held.life() == life)
                    .map(held -> new Span(held.at(), run.times().written(task).atLeast())));
  }

  /**
   * When the tasks of other replicas may have been with this one: those of a replica that was
   * stopping, and those that its log names.
   */
  Stream<Span> takenOver() {
    Ledger ledger = run.ledger();
    return run.tasks(task -> task.life() != life && task.answer() == Answer.ACCEPTED)
        .mapToObj(
            task -> {
              Life sentTo = run.history().lives().get(ledger.task(task).life());
              long left =
                  Math.min(
                      sentTo.terminating(), sentTo.exit() == null ? NEVER : sentTo.exit().at());
              boolean named =
                  new Holders(ledger).of(task).stream().anyMatch(held -> held.life() == life);
              return new Span(
                  named ? ledger.task(task).sent() : Math.max(left, ledger.task(task).sent()),
                  ledger.finished(task));
            });
  }
}
