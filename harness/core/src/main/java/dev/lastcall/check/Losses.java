package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Outcome;
import dev.lastcall.history.Sight;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.StackSample;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.State;
import dev.lastcall.verdict.Loss;
import dev.lastcall.verdict.Verdict;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sorts the tasks that the target still owes into those seen to be lost and those in doubt. */
final class Losses {

  /** Why a task with no outcome may not be lost, or not by the target's doing. */
  private enum Doubt {
    FROZEN(
        "have no outcome, but the harness or one of its dependencies was held up meanwhile",
        "Run it again on a quieter machine."),
    NO_RESTART(
        "were handed back, and the target did not become ready when it was started again",
        "See the end of target.log. The target must be able to start on the data that it left."),
    PROGRESSING(
        "have no outcome yet, and work was still progressing", "Raise settle, or lower the load."),
    UNANSWERED(
        "had a call reach the dependency, and the target exited before the reply came",
        "Wait for each call's reply before exiting, or hand the task back."),
    SILENT_LOG(
        "have no line in the log, though the probe saw their jobs return; no outcome was logged"
            + " from then on",
        "Keep the log open until the pools have terminated: java.util.logging and Log4j 2 close it"
            + " in a shutdown hook of their own. If results are buffered, flush them last.");

    final String what;
    final String fix;

    Doubt(String what, String fix) {
      this.what = what;
      this.fix = fix;
    }
  }

  private final Evidence evidence;
  private final History history;
  private final LossCause causes;
  private final boolean progressing;
  private final long lastOutcome;
  private final List<Integer> lost = new ArrayList<>();
  private final Map<Doubt, List<Integer>> doubted = new EnumMap<>(Doubt.class);

  Losses(Evidence evidence) {
    this.evidence = evidence;
    history = evidence.history();
    causes = new LossCause(evidence);
    progressing = progressing(evidence.run());
    lastOutcome =
        history.outcomes().stream()
            .filter(
                seen ->
                    seen.state() != State.HANDED_BACK
                        || !evidence.deliveries().isMessage(seen.task()))
            .mapToLong(Outcome::seen)
            .filter(at -> at < history.restarted())
            .max()
            .orElse(Long.MIN_VALUE);
    for (int task :
        evidence
            .tasks()
            .filter(evidence.ledger()::owed)
            .filter(task -> !stillToCome(task))
            .toArray()) {
      Doubt doubt = doubt(task);
      (doubt == null ? lost : doubted.computeIfAbsent(doubt, key -> new ArrayList<>())).add(task);
    }
  }

  /** A message is safe in its broker if the new life was still working its way towards it. */
  private boolean stillToCome(int task) {
    return progressing && history.restarted() != NEVER && evidence.deliveries().left(task);
  }

  /** The lost tasks. */
  List<Loss> byCause() {
    return groups().stream()
        .map(causes::explain)
        .map(loss -> evidence.isReplica() ? evidence.view().inRun(loss) : loss)
        .toList();
  }

  /** Where the work was that did not finish. */
  List<StackSample> stacks() {
    return groups().stream().flatMap(tasks -> causes.stacks(tasks).stream()).distinct().toList();
  }

  List<Result> doubts() {
    return doubted.entrySet().stream()
        .map(each -> describe(each.getKey(), each.getValue()))
        .toList();
  }

  private Result describe(Doubt doubt, List<Integer> tasks) {
    long accepted = evidence.tasks(Answer.ACCEPTED).count();
    String headline = "%s of %s accepted tasks %s".formatted(tasks.size(), accepted, doubt.what);
    return Result.inconclusive(headline, doubt.fix)
        .detail(evidence.examples(tasks.stream().mapToInt(task -> task).toArray()));
  }

  private Collection<List<Integer>> groups() {
    return lost.stream()
        .collect(Collectors.groupingBy(causes::key, LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  private @Nullable Doubt doubt(int task) {
    if (evidence.task(task).endedEarly()) {
      return evidence.pauses().freeze().isPresent() ? Doubt.FROZEN : null;
    }
    List<Job> work = evidence.work(task);
    boolean handedBack = evidence.ledger().state(task) != null;
    if (handedBack && history.lives().get(history.lives().size() - 1).ready() == NEVER) {
      return Doubt.NO_RESTART;
    }
    if (hindered(work)) {
      return Doubt.FROZEN;
    }
    Set<Job.Fate> drops = Set.of(Job.Fate.DISCARDED, Job.Fate.EVICTED);
    boolean dropped =
        !handedBack && !work.isEmpty() && work.stream().map(Job::fate).allMatch(drops::contains);
    if (progressing && !dropped) {
      return Doubt.PROGRESSING;
    }
    if (!evidence.ledger().sightings(task, Sighting.Kind.UNANSWERED).isEmpty()) {
      return Doubt.UNANSWERED;
    }
    return !handedBack && returnedIntoSilence(task, work) ? Doubt.SILENT_LOG : null;
  }

  /**
   * A frozen dependency can explain any loss, and a starved machine one that the target waited for
   * in vain.
   */
  private boolean hindered(List<Job> work) {
    if (evidence.pauses().freeze().isPresent()) {
      return true;
    }
    return evidence.end() - evidence.terminating() > evidence.tolerances().frozen()
        && (work.isEmpty() || work.stream().anyMatch(job -> job.ended() == NEVER))
        && evidence.pauses().unended(evidence.terminating(), evidence.end()).within(0)
            != Verdict.FAIL;
  }

  private boolean returnedIntoSilence(int task, List<Job> work) {
    long ended = work.stream().mapToLong(Job::ended).max().orElse(Long.MIN_VALUE);
    return evidence.ledger().workload(task).sight().kind() == Sight.Kind.LOG
        && work.stream().allMatch(Job::ranWhole)
        && ended >= evidence.signal()
        && lastOutcome <= ended + evidence.tolerances().timer();
  }

  /** Whether a living target still got work done in the second half of a wait that ran out. */
  static boolean progressing(Evidence evidence) {
    History history = evidence.history();
    long until = history.timeOf(Mark.Kind.SETTLE_RAN_OUT);
    if (until == NEVER) {
      return false;
    }
    long half = (history.timeOf(Mark.Kind.SETTLING) + until) / 2;

    return history.outcomes().stream()
            .anyMatch(outcome -> outcome.seen() > half && !isRepeatedMessage(evidence, outcome))
        || evidence.replicas().stream()
            .anyMatch(
                life ->
                    life.jobs(Roles.Role.WORK)
                        .anyMatch(
                            job ->
                                job.task() != Task.NONE
                                    && !life.deliveries().isMessage(job.task())
                                    && job.started() > half
                                    && job.started() != NEVER));
  }

  /** A consumer that gets the same messages again and again is busy, and gets nowhere. */
  private static boolean isRepeatedMessage(Evidence evidence, Outcome outcome) {
    int task = outcome.task();
    return task != Task.NONE
        && evidence.deliveries().isMessage(task)
        && outcome.seen() > evidence.ledger().finished(task);
  }
}
