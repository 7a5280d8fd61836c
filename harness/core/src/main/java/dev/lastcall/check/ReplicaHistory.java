package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Call;
import dev.lastcall.history.Consumption;
import dev.lastcall.history.Exit;
import dev.lastcall.history.History;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Life;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Outcome;
import dev.lastcall.history.Plan;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Receipt;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.StackSample;
import dev.lastcall.history.Task;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * One replica's part of a run, as the history of a run with no replicas. It has the tasks that the
 * replica had. Whatever the others did after its exit is the work of a second life.
 */
final class ReplicaHistory {
  private static final int OWN = 0;
  private static final int OTHER = 1;

  private final Ledger ledger;
  private final History run;
  private final Holders holders;
  private final int life;
  private final int[] tasks;
  private final long handover;

  /**
   * The part with these tasks of the run, in order.
   *
   * @param life {@link Life#UNKNOWN} for the messages that no replica is known to have had
   */
  ReplicaHistory(Ledger ledger, int life, int[] tasks) {
    this.ledger = ledger;
    this.life = life;
    this.tasks = tasks;
    run = ledger.history();
    holders = new Holders(ledger);
    handover = handover();
  }

  History history() {
    return run.with(History::plan, plan())
        .with(History::lives, lives())
        .with(
            History::tasks,
            Arrays.stream(tasks).mapToObj(ledger::task).map(Task::inFirstLife).toList())
        .with(
            History::outcomes,
            run.outcomes().stream()
                .filter(it -> local(it.task()) != Task.NONE)
                .map(this::outcome)
                .toList())
        .with(History::sightings, sightings())
        .with(
            History::marks,
            run.marks().stream()
                .filter(mark -> mark.life() == Life.UNKNOWN || mark.life() == life)
                .toList())
        .with(
            History::calls,
            run.calls().stream()
                .filter(it -> local(it.task()) != Task.NONE)
                .map(this::call)
                .toList())
        // That the last consumer left says nothing of this one.
        .with(
            History::consumptions,
            run.consumptions().stream()
                .map(it -> it.with(Consumption::absences, List.of()))
                .toList());
  }

  /** Whether a replica was told to stop while tasks came, and not only once all was over. */
  static boolean stoppedUnderLoad(History run, int life) {
    return life != Life.UNKNOWN
        && run.lives().get(life).terminating() < run.timeOf(Mark.Kind.SETTLING);
  }

  private Plan plan() {
    Plan.Ending stop =
        life == Life.UNKNOWN || run.lives().get(life).signal() == NEVER ? null : run.plan().stop();
    if (stop != null && stop.signal().equals("KILL") && !stoppedUnderLoad(run, life)) {
      stop = stop.with(Plan.Ending::signal, "TERM");
    }
    return run.plan().with(Plan::replicas, null).with(Plan::stop, stop);
  }

  private List<Life> lives() {
    Life own =
        life == Life.UNKNOWN
            ? unwatched(
                run.firstLife().started(),
                run.firstLife().ready(),
                "no replica is known to have had these messages")
            : run.lives().get(life).with(Life::probe, probe(run.lives().get(life).probe()));
    return handover == NEVER
        ? List.of(own)
        : List.of(own, unwatched(handover, handover, "it stands for the other replicas"));
  }

  private static Life unwatched(long started, long ready, String why) {
    return new Life(
        0,
        "",
        false,
        started,
        ready,
        NEVER,
        NEVER,
        NEVER,
        NEVER,
        null,
        ProbeEvidence.absent(why),
        null);
  }

  /** By when all that the replica wrote had been read. */
  private long handover() {
    Exit exit = life == Life.UNKNOWN ? null : run.lives().get(life).exit();
    if (exit == null) {
      // Once a run has a stop, what is left on record is owed by whichever replica is left.
      return run.plan().stop() == null
          ? NEVER
          : Math.min(run.timeOf(Mark.Kind.ENDED), NEVER - 1) + 1;
    }
    long written =
        exit.at()
            + run.plan().workloads().stream().mapToLong(it -> it.sight().lag()).max().orElse(0);
    return run.polls().stream()
        .filter(poll -> poll.from() >= written)
        .mapToLong(poll -> poll.to() + 1)
        .reduce(written + run.tolerances().frozen(), Math::min);
  }

  private int local(int task) {
    return Math.max(Task.NONE, Arrays.binarySearch(tasks, task));
  }

  private Outcome outcome(Outcome seen) {
    int by =
        holders
            .behind(seen.task(), seen.seen(), seen.life())
            .map(held -> held.life() == life ? OWN : OTHER)
            .orElse(Life.UNKNOWN);
    return new Outcome(local(seen.task()), seen.state(), seen.seen(), seen.wording(), by);
  }

  /** Another task's header is as wrong whichever replica had that task. */
  private Call call(Call call) {
    int context =
        call.context() < 0
            ? call.context()
            : local(call.context()) == Task.NONE ? Call.FOREIGN : local(call.context());
    return new Call(call.dependency(), call.at(), local(call.task()), context);
  }

  private List<Sighting> sightings() {
    Stream<Sighting> kept =
        run.sightings().stream()
            .filter(seen -> local(seen.task()) != Task.NONE && concerns(seen))
            .map(seen -> new Sighting(local(seen.task()), seen.kind(), seen.at(), seen.text()));
    return Stream.concat(
            kept,
            life == Life.UNKNOWN
                ? Stream.empty()
                : Arrays.stream(tasks).boxed().flatMap(this::deliveries))
        .toList();
  }

  private boolean concerns(Sighting seen) {
    return switch (seen.kind()) {
      case DELIVERED -> life == Life.UNKNOWN;
      case ACKNOWLEDGED -> !passedOn(seen.task());
      case OPEN_CALL -> seen.life() == life;
      default -> true;
    };
  }

  private boolean passedOn(int task) {
    List<Holders.Held> all = holders.of(task);
    return !all.isEmpty() && all.get(all.size() - 1).life() != life;
  }

  /** A broker does not say to whom it delivered, so each delivery is that of who had it next. */
  private Stream<Sighting> deliveries(int task) {
    List<Sighting> sent = ledger.sightings(task, Sighting.Kind.DELIVERED);
    if (sent.isEmpty()) {
      return Stream.empty();
    }
    LongStream own =
        holders.of(task).stream()
            .filter(held -> held.life() == life)
            .mapToLong(
                held ->
                    sent.stream()
                        .mapToLong(Sighting::at)
                        .filter(at -> at <= held.at() + run.tolerances().timer())
                        .max()
                        .orElse(held.at()))
            .map(at -> Math.min(at, handover - 1));
    LongStream later =
        passedOn(task) && handover != NEVER ? LongStream.of(handover) : LongStream.empty();
    return LongStream.concat(own, later)
        .distinct()
        .mapToObj(at -> new Sighting(local(task), Sighting.Kind.DELIVERED, at, ""));
  }

  private ProbeEvidence probe(ProbeEvidence seen) {
    BitSet received = new BitSet();
    seen.received().stream()
        .map(this::local)
        .filter(task -> task != Task.NONE)
        .forEach(received::set);
    Map<Integer, StackSample> requests = new TreeMap<>();
    seen.requestStacks().forEach((task, stack) -> requests.put(local(task), stack));
    requests.remove(Task.NONE);
    return new ProbeEvidence(
        seen.gap(),
        received,
        seen.receipts().stream()
            .map(it -> new Receipt(local(it.task()), it.at()))
            .filter(it -> it.task() != Task.NONE)
            .toList(),
        seen.pools(),
        seen.jobs().stream().map(job -> job.forTask(local(job.task()))).toList(),
        seen.stacks(),
        seen.schedules(),
        requests,
        seen.vitals());
  }
}
