package dev.lastcall.check;

import dev.lastcall.history.History;
import dev.lastcall.history.Ledger;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Judges a history. The same history always gives the same judgement. */
public final class Judge {
  private static final List<Check> CHECKS =
      List.of(
          new NoLostTasks(),
          new NoPhantomWork(),
          new ExplicitAnswers(),
          new ExitInGrace(),
          new BoundedAdmission(),
          new BoundedRejections(),
          new PoolTerminated(),
          new InterruptsHonored(),
          new IntakeClosed(),
          new ServesWhileTerminating(),
          new Recovers(),
          new SchedulesAlive(),
          new ContextPropagated(),
          new RunValid());

  private Judge() {}

  public static Judgement judge(History history) {
    return judge(history, CHECKS);
  }

  static Judgement judge(History history, List<Check> checks) {
    Ledger ledger = new Ledger(history);
    Evidence run = Evidence.ofRun(ledger);
    List<Evidence> workloads =
        IntStream.range(0, history.plan().workloads().size())
            .mapToObj(workload -> Evidence.ofWorkload(ledger, workload))
            .toList();
    List<Finding> findings = new ArrayList<>();
    for (Check check : checks) {
      List<Evidence> parts = check.perWorkload() ? workloads : List.of(run);
      findings.add(apply(check, parts).as(check.id()));
    }
    Judgement judgement = new Judgement(List.copyOf(findings), List.of());
    boolean lost =
        findings.stream()
            .anyMatch(f -> f.check().equals(NoLostTasks.ID) && f.verdict() == Verdict.FAIL);
    return lost ? new Judgement(judgement.findings(), Losses.of(run)) : judgement;
  }

  private static Result apply(Check check, List<Evidence> parts) {
    List<Result> results = new ArrayList<>();
    for (Evidence part : parts) {
      try {
        if (check.on(part)) {
          Result result = judgeWhole(check, part);
          results.add(parts.size() > 1 ? result.about(part.workload().name()) : result);
        }
      } catch (RuntimeException e) {
        results.add(
            Result.inconclusive(
                "the check itself failed: " + e, "Report this to Lastcall, with the run folder."));
      }
    }
    return results.isEmpty()
        ? new Result(Verdict.SKIPPED, "not on", List.of(), List.of(), "", false)
        : Result.worst(results);
  }

  private static Result judgeWhole(Check check, Evidence evidence) {
    String cutShort = evidence.history().cutShort();
    if (cutShort == null) {
      return check.judge(evidence);
    }
    return check instanceof RunValid
        ? Result.inconclusive("the run was cut short: " + cutShort, "")
        : Result.inconclusive("the run was cut short", "");
  }
}
