package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Consumption;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Span;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Holds a workload's acknowledgements against its outcomes: did each come after the work? */
record Acknowledgements(Evidence evidence) {
  /**
   * A life that ends between two commits leaves its broker an old account. That it lost nothing
   * then shows only that no commit happened to be too early.
   */
  Optional<Result> doubt() {
    if (evidence.signal() == NEVER
        || !timed()
        || (!evidence.crashTest() && doneAndKept().findAny().isEmpty())) {
      return Optional.empty();
    }
    long restarted = evidence.history().restarted();
    if (messages().noneMatch(task -> deliveries().acknowledged(task) < restarted)) {
      return Optional.of(
          Result.tooEasy(
              "the target committed no offset of the load before it exited, so the run cannot tell"
                  + " whether it commits before the work",
              "Commit as the target stops, or stop later: an automatic commit comes every 5 s."));
    }
    int[] early = early().toArray();
    boolean savedElsewhere =
        messages()
            .anyMatch(
                task ->
                    deliveries().acknowledged(task) < restarted
                        && !deliveries().finishedInFirstLife(task));
    return early.length == 0 || savedElsewhere
        ? Optional.empty()
        : Optional.of(
            Result.inconclusive(
                    "%s had their offset committed before their outcome, and the exit only happened to miss such a task"
                        .formatted(Words.count(early.length, "task")),
                    "Finish each message, and only then commit its offset. Automatic commits do not"
                        + " wait for a pool.")
                .detail(evidence.examples(early)));
  }

  /** Where a task that has an outcome went afterwards, if it was given up all the same. */
  Optional<Sighting> deadLetterOf(int task) {
    return evidence.ledger().sightings(task, Sighting.Kind.DEAD_LETTERED).stream()
        .filter(
            letter ->
                letter.at() + evidence.tolerances().frozen() > evidence.ledger().finished(task))
        .findFirst();
  }

  /** Lists what the run could not show of a consumer. */
  void blindSpots(BiConsumer<String, String> list) {
    long early = timed() ? early().count() : 0;
    if (early > 0 && new Losses(evidence).byCause().isEmpty()) {
      list.accept(
          "no-lost-tasks",
          "%s had their offset committed before their outcome, so a crash may lose such a task. Try stop.signal: KILL"
              .formatted(Words.count(early, "task")));
    }
    long again =
        doneAndKept()
            .filter(task -> deliveries().left(task) || !NoPhantomWork.seesRepeats(evidence))
            .count();
    if (again > 0 && !evidence.expect().duplicates()) {
      list.accept(
          "repeats",
          "the broker kept %s that had been completed, and the run did not show whether the work is then done again"
              .formatted(Words.count(again, "message")));
    }
    long waiting = evidence.tasks(State.HANDED_BACK).filter(deliveries()::left).count();
    if (waiting > 0
        && evidence.history().restarted() != NEVER
        && Losses.progressing(evidence.run())) {
      list.accept(
          "resumption",
          Words.were(waiting, "message") + " still in the broker when settle ran out");
    }
    consumption().stream()
        .flatMap(each -> each.interventions().stream())
        .forEach(how -> list.accept("broker", how));
  }

  /** A finding of repeats, with why the broker delivered them again. */
  Result explainRepeats(int[] repeated, Result plain) {
    Deliveries.Terms terms = deliveries().terms(repeated[0]);
    String allow = " If repeats are harmless, set expect.duplicates.";
    long stop = evidence.terminating();
    Optional<Span> thrownOut =
        deliveries().absenceBefore(repeated[0], Math.min(stop, evidence.end()));
    if (thrownOut.isPresent()) {
      long at = thrownOut.get().from();
      String how =
          "the target %s %s, and the broker took back what it held"
              .formatted(terms.left(), evidence.when(at));
      return evidence.history().faults().stream()
              .anyMatch(fault -> fault.on(0, at) && isBroker(fault.target()))
          ? plain.detail(how)
          : plain
              .advising(
                  "Never block the thread that polls, or let an error close the consumer: on Kafka,"
                      + " pause the partitions while the pool is full."
                      + allow)
              .detail(how)
              .stacks(new Stacks(evidence).ofRequests(messages().toArray()));
    }
    int[] kept =
        Arrays.stream(repeated)
            .filter(
                task ->
                    deliveries().finishedInFirstLife(task) && deliveries().outlivedFirstLife(task))
            .toArray();
    if (kept.length == 0) {
      return plain;
    }
    long closed = deliveries().absenceBefore(kept[0], evidence.end()).map(Span::from).orElse(NEVER);
    long late =
        Arrays.stream(kept)
            .filter(task -> evidence.times().written(task).atLeast() > closed)
            .count();
    Result told =
        plain.detail(
            Words.some(
                kept.length,
                "were completed, with " + terms.neverAcknowledged() + " before the exit"));
    if (evidence.crashTest()) {
      return told;
    }
    return late > 0
        ? told.advising(
                "Stop taking messages, drain the pool, and only then close the consumer or its"
                    + " channel."
                    + allow)
            .detail(
                Words.some(
                    late,
                    "were finished after the target had %s, %s"
                        .formatted(terms.left(), evidence.when(closed))))
        : told.advising(
            "As the target stops, wait for each task that has begun and "
                + terms.acknowledge()
                + ", before the consumer closes."
                + allow);
  }

  /** The tasks whose offset was committed clearly before their outcome was written. */
  private IntStream early() {
    return messages()
        .filter(deliveries()::finishedInFirstLife)
        .filter(task -> evidence.ledger().outcomes(task).get(0).state() != State.HANDED_BACK)
        .filter(
            task ->
                evidence
                        .pauses()
                        .between(
                            deliveries().acknowledged(task),
                            evidence.times().written(task).atLeast())
                        .atLeast()
                    > evidence.tolerances().timer());
  }

  /** The tasks that the first life completed and left to the broker all the same. */
  private IntStream doneAndKept() {
    return messages()
        .filter(evidence::completedInFirstLife)
        .filter(deliveries()::outlivedFirstLife);
  }

  private boolean isBroker(String dependency) {
    return consumption().filter(each -> each.broker().equals(dependency)).isPresent();
  }

  private boolean timed() {
    return consumption().filter(Consumption::acknowledgements).isPresent();
  }

  private Optional<Consumption> consumption() {
    return messages()
        .limit(1)
        .mapToObj(deliveries()::consumption)
        .flatMap(Optional::stream)
        .findFirst();
  }

  private IntStream messages() {
    return evidence.workload().carrier().isBroker()
        ? evidence.tasks(Answer.ACCEPTED)
        : IntStream.empty();
  }

  private Deliveries deliveries() {
    return evidence.deliveries();
  }
}
