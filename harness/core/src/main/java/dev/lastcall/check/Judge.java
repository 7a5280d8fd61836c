package dev.lastcall.check;

import dev.lastcall.history.History;
import dev.lastcall.history.Ledger;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.NotChecked;
import dev.lastcall.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Judges a history. The same history always gives the same judgement. */
public final class Judge {

  /** Whether a check judges the run as a whole, or each workload by itself. */
  enum Part {
    RUN,
    WORKLOAD
  }

  /** Which lives can fail a check. A later one gets no load, and so earns no pass. */
  enum Lives {
    FIRST,
    EACH
  }

  record Listed(String id, Check check, Part part, Lives lives) {}

  private static final String LOSS = "no-lost-tasks";
  private static final List<Listed> CHECKS =
      List.of(
          new Listed(LOSS, new NoLostTasks(), Part.RUN, Lives.FIRST),
          new Listed("tasks-succeed", new TasksSucceed(), Part.WORKLOAD, Lives.FIRST),
          new Listed("no-phantom-work", new NoPhantomWork(), Part.WORKLOAD, Lives.FIRST),
          new Listed("explicit-answers", new ExplicitAnswers(), Part.WORKLOAD, Lives.FIRST),
          new Listed("exit-in-grace", new ExitInGrace(), Part.RUN, Lives.EACH),
          new Listed("bounded-admission", new BoundedAdmission(), Part.WORKLOAD, Lives.FIRST),
          new Listed("bounded-rejections", new BoundedRejections(), Part.WORKLOAD, Lives.FIRST),
          new Listed("pool-terminated", new PoolTerminated(), Part.WORKLOAD, Lives.EACH),
          new Listed("interrupts-honored", new InterruptsHonored(), Part.WORKLOAD, Lives.EACH),
          new Listed("intake-closed", new IntakeClosed(), Part.WORKLOAD, Lives.FIRST),
          new Listed(
              "serves-while-terminating", new ServesWhileTerminating(), Part.RUN, Lives.FIRST),
          new Listed("recovers", new Recovers(), Part.WORKLOAD, Lives.FIRST),
          new Listed("schedules-alive", new SchedulesAlive(), Part.RUN, Lives.EACH),
          new Listed("context-propagated", new ContextPropagated(), Part.WORKLOAD, Lives.FIRST),
          new Listed("run-valid", new RunValid(), Part.RUN, Lives.FIRST));

  private Judge() {}

  public static Judgement judge(History history) {
    return judge(history, CHECKS);
  }

  static Judgement judge(History history, List<Listed> checks) {
    Evidence run = Evidence.of(new Ledger(history));
    List<Evidence> workloads = run.byWorkload();
    List<Finding> findings = new ArrayList<>();
    List<NotChecked> notChecked =
        new ArrayList<>(history.cutShort() == null ? BlindSpots.of(run) : List.of());
    for (Listed check : checks) {
      List<Evidence> parts = check.part == Part.WORKLOAD ? workloads : List.of(run);
      List<Result> results = new ArrayList<>();
      for (Evidence part : parts) {
        Result result = apply(check, part);
        results.add(
            parts.size() > 1
                ? result.about("workload \"" + part.workload().name() + "\"")
                : result);
      }
      List<Result> off =
          results.stream().filter(result -> result.verdict() == Verdict.SKIPPED).toList();
      if (off.size() == parts.size()) {
        // The reason is seldom a workload's own when none has the check on.
        results = List.of(apply(check, parts.get(0)));
        off = results;
      }
      off.forEach(result -> notChecked.add(new NotChecked(check.id(), result.headline())));
      findings.add(Result.worst(results).as(check.id()));
    }
    boolean lost =
        findings.stream().anyMatch(f -> f.check().equals(LOSS) && f.verdict() == Verdict.FAIL);
    return new Judgement(
        List.copyOf(findings),
        lost ? new Losses(run).byCause() : List.of(),
        List.copyOf(notChecked));
  }

  private static Result apply(Listed check, Evidence evidence) {
    try {
      List<Result> results = new ArrayList<>(List.of(judgeLife(check.check, evidence)));
      if (check.lives == Lives.EACH) {
        evidence.laterLives().stream()
            .map(life -> judgeLife(check.check, life))
            .filter(
                result ->
                    result.verdict() == Verdict.FAIL && results.get(0).verdict() != Verdict.FAIL)
            .findFirst()
            .ifPresent(result -> results.add(result.about("after the restart")));
      }
      return Result.worst(results);
    } catch (RuntimeException e) {
      return Result.inconclusive(
          "the check itself failed: " + e, "Report this to Lastcall, with the run folder.");
    }
  }

  private static Result judgeLife(Check check, Evidence evidence) {
    Optional<String> off = check.off(evidence);
    if (off.isPresent()) {
      return Result.notChecked(off.get());
    }
    String cutShort = evidence.history().cutShort();
    if (cutShort == null) {
      return check.judge(evidence);
    }
    return Result.inconclusive(
        "the run was cut short" + (check instanceof RunValid ? ": " + cutShort : ""), "");
  }
}
