package dev.lastcall.engine.broker;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.load.Arrivals;
import dev.lastcall.engine.load.Driver;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Consumption;
import dev.lastcall.history.History;
import dev.lastcall.history.Outcome;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Asks the brokers about the load's messages, one call at a time, and keeps what they show. */
public final class Brokers {
  /** How long a consumer may take to acknowledge finished work: Kafka's commits every 5 s. */
  public static final Duration ACKNOWLEDGING = Duration.ofSeconds(6);

  private record Watched(int workload, String broker, Inbox inbox, MessageBook book) {}

  private final List<Watched> all = new ArrayList<>();
  private final RunClock clock;
  private volatile BitSet left = new BitSet();
  private volatile long emptied = NEVER;

  public Brokers(List<Workload> workloads, Arrivals arrivals, Driver driver, RunClock clock) {
    this.clock = clock;
    for (int w = 0; w < workloads.size(); w++) {
      int workload = w;
      if (driver.transport(w) instanceof Inbox inbox) {
        var book =
            new MessageBook(arrivals.size(), task -> arrivals.workload(task) == workload, clock);
        all.add(new Watched(w, String.valueOf(workloads.get(w).submit().broker()), inbox, book));
      }
    }
  }

  public boolean any() {
    return !all.isEmpty();
  }

  /** Notes what has happened since the last call. */
  public synchronized void watch() throws InterruptedException {
    for (Watched each : emptied == NEVER ? all : List.<Watched>of()) {
      synchronized (each.inbox) {
        each.inbox.watch(each.book);
      }
    }
  }

  /** Whether a broker would still deliver some message. */
  public synchronized boolean holdAny() throws InterruptedException {
    for (Watched each : all) {
      if (each.inbox.holdsAny()) {
        return true;
      }
    }
    return false;
  }

  /** Returns once the brokers have taken back what a life held when it exited. */
  public synchronized void lifeEnded() throws InterruptedException {
    for (Watched each : all) {
      each.inbox.lifeEnded(each.book);
    }
  }

  /** Likewise for a replica, whose consumers each broker knows by these names. */
  public synchronized void replicaEnded(Function<Inbox, Set<String>> consumers)
      throws InterruptedException {
    for (Watched each : all) {
      synchronized (each.inbox) {
        each.inbox.replicaEnded(consumers.apply(each.inbox), each.book);
      }
    }
  }

  public synchronized void lifeBegins() {
    all.forEach(each -> each.book.lifeBegins());
  }

  /** Whether a broker is known to have had a task's message for the new life. */
  public boolean awaitedRestart(int task) {
    return all.stream().anyMatch(each -> each.book.awaitedRestart(task, each.inbox));
  }

  public BitSet deadLettered() {
    BitSet tasks = new BitSet();
    deadLetters().forEach(letter -> tasks.set(letter.task()));
    return tasks;
  }

  /** Finds what the brokers still hold. They are asked nothing more. */
  public synchronized void finish() throws InterruptedException {
    watch();
    BitSet found = new BitSet();
    for (Watched each : all) {
      found.or(each.inbox.left(each.book));
    }
    left = found;
    emptied = clock.now();
  }

  /** The history with what the brokers showed, and the outcomes that this amounts to. */
  public History addTo(History history) {
    if (!any()) {
      return history;
    }
    int tasks = history.tasks().size();
    List<Sighting> dead = deadLetters().filter(letter -> letter.task() < tasks).toList();
    Stream<Sighting> sightings =
        Stream.of(
                history.sightings().stream(),
                all.stream().flatMap(each -> each.book.sightings().stream()),
                dead.stream(),
                left.stream()
                    .mapToObj(
                        task -> new Sighting(task, Sighting.Kind.LEFT_IN_BROKER, emptied, "")))
            .flatMap(each -> each);
    List<Outcome> outcomes = new ArrayList<>(history.outcomes());
    dead.forEach(letter -> outcomes.add(new Outcome(letter.task(), State.FAILED, letter.at())));
    outcomes.addAll(handedBack(history, outcomes));
    outcomes.sort(Comparator.comparingLong(Outcome::seen));
    List<Consumption> consumptions =
        all.stream()
            .map(each -> each.book.consumption(each.workload, each.broker, each.inbox))
            .toList();
    return history
        .with(History::sightings, sightings.filter(seen -> seen.task() < tasks).toList())
        .with(History::outcomes, List.copyOf(outcomes))
        .with(History::consumptions, consumptions);
  }

  /** An outcome for each message that the first life left to its broker, unfinished. */
  private List<Outcome> handedBack(History history, List<Outcome> known) {
    var exit = history.firstLife().exit();
    List<Outcome> found = new ArrayList<>();
    if (exit == null) {
      return found;
    }
    long restarted = history.restarted();
    BitSet settled = new BitSet();
    known.stream()
        .filter(seen -> seen.task() != Task.NONE && seen.seen() < restarted)
        .forEach(seen -> settled.set(seen.task()));
    for (Watched each : all) {
      for (int index = 0; index < history.tasks().size(); index++) {
        Task task = history.tasks().get(index);
        boolean kept =
            left.get(index)
                || (each.book.awaitedRestart(index, each.inbox)
                    && !each.book.neverDelivered(index, each.inbox));
        if (kept
            && task.workload() == each.workload
            && task.answer() == Answer.ACCEPTED
            && !settled.get(index)) {
          found.add(new Outcome(index, State.HANDED_BACK, Math.max(exit.at(), task.answered())));
        }
      }
    }
    return found;
  }

  private Stream<Sighting> deadLetters() {
    Map<Integer, Sighting> letters = new TreeMap<>();
    all.forEach(
        each ->
            each.book.deadLetters().forEach(letter -> letters.putIfAbsent(letter.task(), letter)));
    return letters.values().stream();
  }
}
