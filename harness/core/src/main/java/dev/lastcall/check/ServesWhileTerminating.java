package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Plan;
import dev.lastcall.scenario.Words;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.LongStream;

/** A pod goes on accepting tasks while its endpoint is being withdrawn. */
record ServesWhileTerminating(Evidence evidence) implements Check {

  @Override
  public Optional<String> off() {
    if (evidence.history().plan().workloads().stream()
        .allMatch(load -> load.carrier().isBroker())) {
      return Optional.of("a broker keeps what comes while the target terminates");
    }
    return traffic() > 0 || evidence.history().plan().rollout() != null
        ? Optional.empty()
        : Check.unless(null, "stop.traffic");
  }

  @Override
  public Result judge() {
    return evidence.history().replicated()
        ? new Refusals(evidence, traffic()).judge()
        : judgeOnePod();
  }

  Optional<String> blindSpot() {
    return evidence.history().replicated() && off().isEmpty()
        ? new Refusals(evidence, traffic()).blindSpot()
        : Optional.empty();
  }

  private Result judgeOnePod() {
    long from = evidence.terminating();
    long traffic = traffic();
    int[] offered =
        evidence
            .tasks(task -> task.due() >= from && task.due() - from < traffic)
            .filter(task -> !evidence.deliveries().isMessage(task))
            .toArray();
    if (offered.length == 0) {
      return Result.inconclusive(
          "no task was offered after termination began",
          "Let the load go on beyond stop.at plus stop.traffic.");
    }
    String span = " in the " + Words.time(traffic) + " after termination began";
    int[] refused =
        Arrays.stream(offered).filter(t -> evidence.task(t).answer() != Answer.ACCEPTED).toArray();
    if (refused.length == 0) {
      return Result.pass("all " + offered.length + " tasks offered" + span + " were accepted");
    }
    long first = evidence.task(refused[0]).answered();
    Result failure =
        Result.fail(
                "%s of %s tasks were refused%s".formatted(refused.length, offered.length, span),
                advice(first))
            .detail(
                "the first %s after termination began; the signal came after %s"
                    .formatted(Words.time(first - from), Words.time(evidence.signal() - from)))
            .detail(evidence.examples(refused));
    // Only a rejection before the signal can be the doing of a load that was upset.
    LongStream times = evidence.answers(refused);
    boolean closed = evidence.task(refused[refused.length - 1]).answered() >= evidence.signal();
    Pauses pauses = evidence.pauses();
    return failure.judged(
        (closed && DriverLag.since(evidence.history()) == NEVER
                ? pauses.countAtAnyLoad(times)
                : pauses.countUnderLoad(times))
            .within(0));
  }

  private long traffic() {
    Plan.Ending stop = evidence.history().plan().stop();
    return stop == null || stop.traffic() == null ? 0 : micros(stop.traffic());
  }

  private String advice(long firstRefusal) {
    if (firstRefusal < evidence.signal()) {
      return evidence
              .tasks(task -> task.answer() != Answer.ACCEPTED)
              .anyMatch(task -> evidence.task(task).answered() < evidence.terminating())
          ? "It refused tasks before termination began too: test this at a load that it can take."
          : "It began to refuse tasks during preStop. The hook must leave intake open for"
              + " stop.traffic.";
    }
    return signalLater(evidence.signal() - evidence.terminating() > evidence.tolerances().timer());
  }

  static String signalLater(boolean hasHook) {
    return (hasHook ? "Make preStop last" : "Add a preStop sleep")
        + " longer than stop.traffic, so that the signal comes after the last task.";
  }
}
