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
import java.util.function.Function;

/** Judges a history. The same history always gives the same judgement. */
public final class Judge {

  /** Whether a check judges the run as a whole, or each workload by itself. */
  enum Part {
    RUN,
    WORKLOAD
  }

  /** Which lives a check judges. */
  enum Lives {
    /** All together. */
    ALL,
    /** Each that had tasks, and the messages that no replica is known to have had. */
    TASKS,
    /** Each that got load. */
    LOADED,
    /** The one that was stopped under load, or each such replica. */
    STOPPED,
    /** Likewise. Any other life can fail it too, and earns no pass. */
    EACH
  }

  record Listed(String id, Function<Evidence, Check> check, Part part, Lives lives) {}

  private static final String LOSS = "no-lost-tasks";

  private static final List<Listed> CHECKS =
      List.of(
          new Listed(LOSS, NoLostTasks::new, Part.RUN, Lives.ALL),
          new Listed("tasks-succeed", TasksSucceed::new, Part.WORKLOAD, Lives.TASKS),
          new Listed("no-phantom-work", NoPhantomWork::new, Part.WORKLOAD, Lives.ALL),
          new Listed("explicit-answers", ExplicitAnswers::new, Part.WORKLOAD, Lives.TASKS),
          new Listed("exit-in-grace", ExitInGrace::new, Part.RUN, Lives.EACH),
          new Listed("bounded-admission", BoundedAdmission::new, Part.WORKLOAD, Lives.LOADED),
          new Listed("bounded-rejections", BoundedRejections::new, Part.WORKLOAD, Lives.TASKS),
          new Listed("pool-terminated", PoolTerminated::new, Part.WORKLOAD, Lives.EACH),
          new Listed("interrupts-honored", InterruptsHonored::new, Part.WORKLOAD, Lives.EACH),
          new Listed("intake-closed", IntakeClosed::new, Part.WORKLOAD, Lives.STOPPED),
          new Listed("serves-while-terminating", ServesWhileTerminating::new, Part.RUN, Lives.ALL),
          new Listed("rollout-completes", RolloutCompletes::new, Part.RUN, Lives.ALL),
          new Listed("recovers", Recovers::new, Part.WORKLOAD, Lives.ALL),
          new Listed("schedules-alive", SchedulesAlive::new, Part.RUN, Lives.EACH),
          new Listed("context-propagated", ContextPropagated::new, Part.WORKLOAD, Lives.TASKS),
          new Listed("run-valid", RunValid::new, Part.RUN, Lives.ALL));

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
        Result result = new AimedStop(part).explain(apply(check, part));
        results.add(
            parts.size() > 1
                ? result.about("workload \"" + part.workload().name() + "\"")
                : result);
      }
      List<Result> off =
          results.stream().filter(result -> result.verdict() == Verdict.SKIPPED).toList();
      if (off.size() == parts.size()) {
        // The reason is seldom a workload's own when none has the check on.
        results = List.of(new AimedStop(parts.get(0)).explain(apply(check, parts.get(0))));
        off = results;
      }
      off.forEach(result -> notChecked.add(new NotChecked(check.id(), result.headline())));
      findings.add(Result.worst(results).as(check.id()));
    }
    boolean lost =
        findings.stream().anyMatch(f -> f.check().equals(LOSS) && f.verdict() == Verdict.FAIL);
    return new Judgement(
        List.copyOf(findings),
        lost ? NoLostTasks.byCause(run.replicas().stream().map(Losses::new)) : List.of(),
        List.copyOf(notChecked));
  }

  private static Result apply(Listed check, Evidence evidence) {
    try {
      if (evidence.history().replicated()
          && check.lives != Lives.ALL
          && evidence.history().cutShort() == null) {
        var replicas = new AcrossReplicas(evidence, replica -> judgeLife(check, replica));
        return check.lives == Lives.STOPPED || check.lives == Lives.EACH
            ? replicas.atTheStop()
            : replicas.underLoad(check.lives == Lives.TASKS);
      }
      List<Result> results = new ArrayList<>(List.of(judgeLife(check, evidence)));
      if (check.lives == Lives.EACH) {
        evidence.laterLives().stream()
            .map(life -> judgeLife(check, life))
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

  private static Result judgeLife(Listed listed, Evidence evidence) {
    Check check = listed.check.apply(evidence);
    Optional<String> off = check.off();
    if (off.isPresent()) {
      return Result.notChecked(off.get());
    }
    String cutShort = evidence.history().cutShort();
    if (cutShort == null) {
      return check.judge();
    }
    return Result.inconclusive(
        "the run was cut short" + (check instanceof RunValid ? ": " + cutShort : ""), "");
  }
}
