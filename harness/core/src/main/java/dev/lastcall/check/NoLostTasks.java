package dev.lastcall.check;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Sight;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Loss;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every accepted task has an outcome, and no other witness contradicts it. */
record NoLostTasks(Evidence evidence) implements Check {
  static final Result NOTHING_ACCEPTED =
      Result.inconclusive(
          "nothing was accepted",
          "Start with a load that the target can take, and check submit.accepted.");

  private static final Pattern SENTENCE_END = Pattern.compile("(?<=\\.) (?=[A-Z])");

  @Override
  public Optional<String> off() {
    return evidence.history().plan().workloads().stream()
            .allMatch(load -> load.sight().kind() == Sight.Kind.RESPONSE && !load.sight().once())
        ? Optional.of(
            "the reply is the outcome, so a task that is dropped shows under explicit-answers")
        : Optional.empty();
  }

  @Override
  public Result judge() {
    long accepted = evidence.tasks(Answer.ACCEPTED).count();
    List<Evidence> lives = evidence.replicas();
    List<Losses> losses = lives.stream().map(Losses::new).toList();
    List<Loss> causes = byCause(losses.stream());
    List<Result> doubts = new ArrayList<>();
    for (int i = 0; i < lives.size(); i++) {
      addAbout(lives.get(i), losses.get(i).doubts(), doubts);
    }
    if (!causes.isEmpty()) {
      return failure(causes, accepted)
          .details(doubts.stream().map(doubt -> "besides, " + doubt.headline()).toList())
          .stacks(losses.stream().flatMap(each -> each.stacks().stream()).toList());
    }
    lives.forEach(life -> addAbout(life, contradictions(life), doubts));
    return doubts.isEmpty()
        ? earned(Result.pass("all " + accepted + " accepted tasks have an outcome" + orInBroker()))
        : Result.worst(doubts);
  }

  private String orInBroker() {
    return evidence.tasks(State.HANDED_BACK).anyMatch(evidence.deliveries()::left)
        ? ", or are still in the broker"
        : "";
  }

  /** The run's lost tasks, the largest group first. */
  static List<Loss> byCause(Stream<Losses> ofEachLife) {
    return ofEachLife
        .flatMap(each -> each.byCause().stream())
        .sorted(Comparator.comparingInt(loss -> -loss.tasks().size()))
        .toList();
  }

  private static void addAbout(Evidence life, List<Result> doubts, List<Result> all) {
    doubts.forEach(doubt -> all.add(life.isReplica() ? doubt.about(life.view().name()) : doubt));
  }

  private static List<Result> contradictions(Evidence life) {
    List<Result> doubts = new ArrayList<>();
    long waiting = life.tasks(State.HANDED_BACK).count();
    if (waiting > 0 && life.history().plan().stop() == null) {
      doubts.add(
          Result.inconclusive(
              "%s of %s accepted tasks are recorded as handed back, though the target was never stopped"
                  .formatted(waiting, life.tasks(Answer.ACCEPTED).count()),
              "Raise settle if they are only slow; otherwise find what blocks them."));
    }
    List<Evidence> workloads = life.byWorkload();
    for (Evidence workload : workloads) {
      List<Result> own = new ArrayList<>(new CrossExamination(workload).doubts());
      new Acknowledgements(workload).doubt().ifPresent(own::add);
      if (workload.run().tasks(Answer.ACCEPTED).findAny().isEmpty()) {
        own.add(NOTHING_ACCEPTED);
      }
      String whose = "workload \"" + workload.workload().name() + "\"";
      own.forEach(doubt -> doubts.add(workloads.size() > 1 ? doubt.about(whose) : doubt));
    }
    return doubts;
  }

  /** The pass, if the stop met work in any replica that it ended. */
  private Result earned(Result pass) {
    List<Result> guarded =
        evidence.replicas().stream()
            .filter(life -> !life.isReplica() || life.view().stoppedUnderLoad())
            .map(life -> new InFlight(life).guard(pass))
            .toList();
    if (guarded.contains(pass) || evidence.history().plan().stop() == null) {
      return pass;
    }
    return guarded.isEmpty()
        ? Result.tooEasy("no replica was stopped under load", "")
        : guarded.get(0);
  }

  private Result failure(List<Loss> losses, long accepted) {
    int[] lost =
        losses.stream().flatMap(l -> l.tasks().stream()).mapToInt(i -> i).sorted().toArray();
    List<String> fixes = new ArrayList<>(losses.stream().map(Loss::fix).distinct().toList());
    if (fixes.size() > 1) {
      fixes.remove(LeftAtExit.BLOCKED);
    }
    if (Arrays.stream(lost).anyMatch(this::unrecordable)) {
      fixes.add(
          "This source of outcomes has no states, so it cannot show a failure that the target did"
              + " record.");
    }
    boolean handedBack = Arrays.stream(lost).anyMatch(t -> evidence.ledger().state(t) != null);
    return Result.fail(
            "%s of %s accepted tasks %s"
                .formatted(
                    lost.length, accepted, handedBack ? "were never finished" : "have no outcome"),
            eachSentenceOnce(fixes))
        .details(losses.stream().map(loss -> Words.some(loss.tasks().size(), loss.how())).toList())
        .detail(evidence.examples(lost));
  }

  /** The advice for two causes may share a part. */
  private static String eachSentenceOnce(List<String> fixes) {
    return fixes.stream()
        .flatMap(SENTENCE_END::splitAsStream)
        .distinct()
        .collect(Collectors.joining(" "));
  }

  /**
   * Whether a task ran to some end under a fault, and its source could only have shown a success.
   */
  private boolean unrecordable(int task) {
    Sight sight = evidence.ledger().workload(task).sight();
    return !sight.states()
        && !sight.byReply()
        && sight.kind() != Sight.Kind.UNKNOWN
        && evidence.faultBetween(evidence.task(task).sent(), evidence.end())
        && evidence.work(task).stream().allMatch(job -> job.fate() == Job.Fate.RETURNED);
  }
}
