package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;
import static java.util.Objects.requireNonNull;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Exit;
import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Life;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Pool;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Task;
import dev.lastcall.history.Tolerances;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A history seen through one life, and through one workload or all of them. A run with replicas is
 * seen whole, with the times of the first to be stopped, or as one of its {@link #replicas}.
 */
final class Evidence {

  private static final int ALL = -1;
  private static final int EXAMPLES = 3;

  private final RunFacts shared;
  private final int workload;
  private final int life;
  private @Nullable Backlog backlog;
  private @Nullable Intake intake;
  private @Nullable CutRequests cuts;

  private Evidence(RunFacts shared, int workload, int life) {
    this.shared = shared;
    this.workload = workload;
    this.life = life;
  }

  /** Every workload, in the first life. */
  static Evidence of(Ledger ledger) {
    return new Evidence(new RunFacts(ledger, new Pauses(ledger.history()), null), ALL, 0);
  }

  /** The same workloads in each replica's part of the run. With no replicas, only this. */
  List<Evidence> replicas() {
    if (!history().replicated()) {
      return List.of(this);
    }
    return shared.replicas(whole()).stream().map(each -> new Evidence(each, workload, 0)).toList();
  }

  /** Whether this is one replica's part of a run. */
  boolean isReplica() {
    return shared.view != null;
  }

  ReplicaView view() {
    return requireNonNull(shared.view);
  }

  /** The same workloads in the whole run. */
  Evidence run() {
    return isReplica() ? new Evidence(view().run().shared, workload, 0) : this;
  }

  /** The same life through each workload. */
  List<Evidence> byWorkload() {
    return IntStream.range(0, history().plan().workloads().size())
        .mapToObj(each -> new Evidence(shared, each, life))
        .toList();
  }

  /** The same workloads in each life after the first. */
  List<Evidence> laterLives() {
    return IntStream.range(1, history().replicated() ? 1 : history().lives().size())
        .mapToObj(each -> new Evidence(shared, workload, each))
        .toList();
  }

  /** The same life through every workload. */
  Evidence whole() {
    return workload == ALL ? this : new Evidence(shared, ALL, life);
  }

  Ledger ledger() {
    return shared.ledger;
  }

  History history() {
    return ledger().history();
  }

  Tolerances tolerances() {
    return history().tolerances();
  }

  Roles roles() {
    return shared.roles;
  }

  Pauses pauses() {
    return shared.pauses;
  }

  OutcomeTimes times() {
    return shared.times;
  }

  Deliveries deliveries() {
    return new Deliveries(ledger());
  }

  Life life() {
    return history().lives().get(life);
  }

  /** Whether the life in view is one after the first. */
  boolean restarted() {
    return life > 0;
  }

  ProbeEvidence probe() {
    return life().probe();
  }

  Pool pool(Job job) {
    return probe().pools().get(job.pool());
  }

  Roles.Role role(int job) {
    return shared.roles.of(life, job);
  }

  /** A task's own work, without its timers and helpers. */
  List<Job> work(int task) {
    return shared.roles.work(task);
  }

  Plan.Load workload() {
    return history().plan().workloads().get(workload);
  }

  Expect expect() {
    return workload().expect();
  }

  Task task(int index) {
    return ledger().task(index);
  }

  boolean owns(int task) {
    return task != Task.NONE
        && (task(task).life() == life || history().replicated())
        && (workload == ALL || task(task).workload() == workload);
  }

  /** The indexes of the tasks in view. */
  IntStream tasks() {
    return IntStream.range(0, history().tasks().size()).filter(this::owns);
  }

  IntStream tasks(Predicate<Task> wanted) {
    return tasks().filter(index -> wanted.test(task(index)));
  }

  IntStream tasks(Answer answer) {
    return tasks(task -> task.answer() == answer);
  }

  /** The accepted tasks that ended in a state. */
  IntStream tasks(State state) {
    return tasks(Answer.ACCEPTED).filter(task -> ledger().state(task) == state);
  }

  /** How many more tasks {@code expect.failed} allows to fail. */
  long mayStillFail() {
    return Check.shareOf(expect().failed(), tasks(Answer.ACCEPTED).count())
        - tasks(State.FAILED).count();
  }

  Stream<Sighting> sightings(Sighting.Kind kind) {
    return history().sightings().stream().filter(seen -> seen.kind() == kind && owns(seen.task()));
  }

  LongStream answers(int[] tasks) {
    return Arrays.stream(tasks).mapToLong(index -> task(index).answered());
  }

  Backlog backlog() {
    if (backlog == null) {
      backlog = new Backlog(this);
    }
    return backlog;
  }

  Intake intake() {
    if (intake == null) {
      intake = new Intake(whole());
    }
    return intake;
  }

  CutRequests cuts() {
    if (cuts == null) {
      cuts = new CutRequests(this);
    }
    return cuts;
  }

  long signal() {
    return life().signal();
  }

  /** From when it may turn tasks away: the signal or, if sooner, the end of a pod's traffic. */
  long mayClose() {
    Plan.Ending stop = history().plan().stop();
    return stop == null || stop.traffic() == null || terminating() == NEVER
        ? signal()
        : Math.min(signal(), terminating() + micros(stop.traffic()));
  }

  /** When the target surely had the signal. */
  long delivered() {
    return life().delivered() == NEVER ? signal() : life().delivered();
  }

  /** When the grace began. */
  long terminating() {
    return Math.min(signal(), life().terminating());
  }

  /** When the run's stop began, with a rollout or with the first termination. */
  long stopBegan() {
    return Math.min(run().terminating(), history().timeOf(Mark.Kind.ROLLOUT_BEGAN));
  }

  String signalName() {
    Plan.Ending stop = history().plan().stop();
    return "SIG" + (stop == null ? "TERM" : stop.signal());
  }

  /** Whether the signal is one that no process can handle. */
  boolean crashTest() {
    return signalName().equals("SIGKILL");
  }

  /** When the evidence of the life ends. */
  long end() {
    Exit exit = life().exit();
    return exit != null && !history().replicated() ? exit.at() : history().timeOf(Mark.Kind.ENDED);
  }

  /** Whether a fault was on at any moment between two times. */
  boolean faultBetween(long from, long to) {
    return history().faults().stream().anyMatch(fault -> fault.on(from, to));
  }

  /** A moment as a reader would place it: against the signal once it is sent. */
  String when(long at) {
    if (at >= signal() && !history().replicated()) {
      return Words.time(at - signal()) + " after " + signalName();
    }
    return life == 0
        ? Words.time(at) + " into the load"
        : Words.time(at - life().started()) + " after its start";
  }

  String examples(int... tasks) {
    return Arrays.stream(tasks)
        .limit(EXAMPLES)
        .mapToObj(index -> task(index).id())
        .collect(Collectors.joining(", ", "for example ", ""));
  }

  /** The life's jobs that have a role, whichever workload they are for. */
  Stream<Job> jobs(Roles.Role role) {
    List<Job> jobs = probe().jobs();
    return IntStream.range(0, jobs.size()).filter(job -> role(job) == role).mapToObj(jobs::get);
  }

  /** Whether a task was completed without the help of a restart or of another replica. */
  boolean completedInFirstLife(int task) {
    return ledger().state(task) == State.COMPLETED && ledger().finishedInFirstLife(task);
  }
}
