package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;
import static java.util.Objects.requireNonNull;

import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Life;
import dev.lastcall.history.Pool;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.State;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decides what each job is to the tasks, once, for every check. Jobs of one class on one pool share
 * a role, which the completed tasks vote on: did the outcome wait for such a job, or not?
 */
public final class Roles {

  /** What a job is for. */
  public enum Role {
    /** A task's outcome waits for it. */
    WORK,
    /** It is due after a delay, and the task ends without it: a timeout, say. */
    TIMER,
    /** It runs beside a task or after it, or has nothing to do with one. */
    HELPER,
    /** It looks for work again and again, so it runs whether or not there is any. */
    LOOP
  }

  private record Group(int pool, int code, boolean delayed) {}

  private static final class Votes {
    int tasks;
    int unexplained;
    int needed;
    int needless;
    boolean accompanied;
  }

  private final Ledger ledger;
  private final History history;
  private final List<Role[]> byLife = new ArrayList<>();
  private final Set<String> workPools = new HashSet<>();

  public Roles(Ledger ledger) {
    this.ledger = ledger;
    history = ledger.history();
    for (int life = 0; life < history.lives().size(); life++) {
      byLife.add(decide(life));
    }
  }

  public Role of(int life, int job) {
    return byLife.get(life)[job];
  }

  /** The jobs that are a task's own work, in the order in which they were submitted. */
  public List<Job> work(int task) {
    List<Job> work = new ArrayList<>(2);
    for (int index : ledger.jobIndexes(task)) {
      Job job = ledger.probe(task).jobs().get(index);
      if (of(ledger.task(task).life(), index) == Role.WORK && !nextInLine(task, job)) {
        work.add(job);
      }
    }
    return ledger.workload(task).carrier().isBroker() ? decidingAttempt(task, work) : work;
  }

  /**
   * A message may be offered to a pool again and again, and delivered again too. What counts is the
   * attempt that led to its outcome, or else the last.
   */
  private List<Job> decidingAttempt(int task, List<Job> work) {
    long outcome = ledger.finishedInFirstLife(task) ? ledger.finished(task) : NEVER;
    long latest =
        work.stream()
            .filter(job -> job.started() <= outcome)
            .mapToLong(Job::submitted)
            .max()
            .orElse(NEVER);
    if (latest == NEVER) {
      return work;
    }
    long from = ledger.receipts(task, 0).filter(at -> at <= latest).max().orElse(Long.MIN_VALUE);
    long until = ledger.receipts(task, 0).filter(at -> at > latest).min().orElse(NEVER);
    work.removeIf(
        job ->
            job.submitted() < from
                || job.submitted() >= until
                || (job.fate() == Job.Fate.REFUSED && job.submitted() < latest));
    return work;
  }

  /**
   * Where tasks are chained, each submits the next one's job as it ends, and so lends it its id.
   */
  private boolean nextInLine(int task, Job job) {
    int parent = job.origin().parent();
    if (parent == Job.NONE
        || ledger.probe(task).jobs().get(parent).origin().code() != job.origin().code()) {
      return false;
    }
    long outcome = ledger.state(task) == State.COMPLETED ? ledger.finished(task) : NEVER;
    Job before = ledger.probe(task).jobs().get(parent);
    long timer = history.tolerances().timer();
    return outcome != NEVER
        && before.fate() == Job.Fate.RETURNED
        && before.ended() >= outcome - timer
        && job.ended() > outcome + timer;
  }

  private Role[] decide(int index) {
    Life life = history.lives().get(index);
    List<Job> jobs = life.probe().jobs();
    Map<Group, Votes> votes = new HashMap<>();
    for (int task = 0; task < history.tasks().size(); task++) {
      if (ledger.task(task).life() == index) {
        vote(task, life.probe(), votes);
      }
    }
    int busiest = votes.values().stream().mapToInt(each -> each.tasks).max().orElse(0);
    BitSet hosts = new BitSet();
    jobs.stream()
        .mapToInt(job -> job.origin().host())
        .filter(host -> host >= 0)
        .forEach(hosts::set);
    Role[] roles = new Role[jobs.size()];
    Set<String> found = new HashSet<>();
    for (int i = 0; i < roles.length; i++) {
      Job job = jobs.get(i);
      if (hosts.get(i) || job.origin().trigger() == Job.Trigger.PERIODIC) {
        roles[i] = Role.LOOP;
      } else if (job.task() == Task.NONE) {
        roles[i] = ofNoTask(job, life);
      } else if (ledger.task(job.task()).life() != index) {
        // A message that a broker kept for this life.
        boolean known = workPools.contains(life.probe().pools().get(job.pool()).name());
        roles[i] = known ? Role.WORK : Role.HELPER;
      } else {
        Group group = group(job, life.probe());
        roles[i] = elected(group, requireNonNull(votes.get(group)), busiest);
      }
      if (roles[i] == Role.WORK) {
        found.add(life.probe().pools().get(job.pool()).name());
      }
    }
    workPools.addAll(found);
    return roles;
  }

  /**
   * Work with no id is known by its pool: the one that is named, or that ran tasks in an earlier
   * life.
   */
  private Role ofNoTask(Job job, Life life) {
    if (job.origin().trigger() == Job.Trigger.DELAYED) {
      return Role.TIMER;
    }
    if (job.submitted() < Math.max(0, life.ready())) {
      return Role.LOOP;
    }
    Pool pool = life.probe().pools().get(job.pool());
    boolean named =
        history.plan().workloads().stream().anyMatch(load -> pool.isNamed(load.expect().pool()));
    return named || workPools.contains(pool.name()) ? Role.WORK : Role.HELPER;
  }

  private static Role elected(Group group, Votes votes, int busiest) {
    if (group.delayed) {
      int against = votes.needless + votes.unexplained;
      return against > votes.needed || (against == votes.needed && votes.accompanied)
          ? Role.TIMER
          : Role.WORK;
    }
    // Where nothing else explains the outcomes they may be written too early, so what every task
    // does stays its work. What only a few do is a thread that one of them happened to start.
    boolean few = votes.tasks * 2 < busiest;
    int against = votes.needless + (few ? votes.unexplained : 0);
    return against > votes.needed + (few ? 0 : votes.unexplained) ? Role.HELPER : Role.WORK;
  }

  private void vote(int task, ProbeEvidence probe, Map<Group, Votes> votes) {
    int[] indexes = ledger.jobIndexes(task);
    if (indexes.length == 0) {
      return;
    }
    long seen = ledger.finished(task);
    boolean votesCount = ledger.state(task) == State.COMPLETED && ledger.finishedInFirstLife(task);
    Set<Integer> needed = votesCount ? awaited(indexes, probe.jobs(), seen) : Set.of();
    // An outcome that comes with the acceptance may not have waited for any job, even a quick one.
    boolean explained =
        ledger.workload(task).synchronous()
            || (!needed.isEmpty() && !atOnce(task, needed, probe.jobs()));
    Map<Group, Boolean> own = new HashMap<>();
    for (int index : indexes) {
      own.merge(group(probe.jobs().get(index), probe), needed.contains(index), Boolean::logicalOr);
    }
    own.forEach(
        (group, awaited) -> {
          Votes tally = votes.computeIfAbsent(group, key -> new Votes());
          tally.tasks++;
          tally.accompanied |= own.size() > 1;
          if (awaited) {
            tally.needed++;
          } else if (votesCount && explained) {
            tally.needless++;
          } else if (votesCount) {
            tally.unexplained++;
          }
        });
  }

  private boolean atOnce(int task, Set<Integer> needed, List<Job> jobs) {
    long soon = ledger.task(task).answered() + history.tolerances().handover();
    return needed.stream().allMatch(index -> jobs.get(index).ended() <= soon);
  }

  /** The last job to end by the outcome, the jobs that led to it, and what those had started. */
  private Set<Integer> awaited(int[] indexes, List<Job> jobs, long seen) {
    long by = seen + history.tolerances().timer();
    int last = Job.NONE;
    for (int index : indexes) {
      Job job = jobs.get(index);
      if (job.started() <= by
          && job.ended() <= by
          && (last == Job.NONE || job.ended() > jobs.get(last).ended())) {
        last = index;
      }
    }
    Set<Integer> awaited = new HashSet<>();
    for (int step = last; step != Job.NONE && awaited.add(step); ) {
      step = jobs.get(step).origin().parent();
    }
    for (int index : indexes) {
      Job job = jobs.get(index);
      boolean related = job.origin().code() == Job.NONE || awaited.contains(job.origin().parent());
      if (related && job.started() <= by && job.ended() <= by) {
        awaited.add(index);
      }
    }
    return awaited;
  }

  private static Group group(Job job, ProbeEvidence probe) {
    Job.Origin origin = job.origin();
    boolean mayBeDelayed =
        origin.code() == Job.NONE && probe.pools().get(job.pool()).kind() == Pool.Kind.SCHEDULED;
    return new Group(
        job.pool(), origin.code(), origin.trigger() == Job.Trigger.DELAYED || mayBeDelayed);
  }
}
