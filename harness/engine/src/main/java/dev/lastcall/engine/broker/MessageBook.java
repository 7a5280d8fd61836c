package dev.lastcall.engine.broker;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.history.Consumption;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All that a broker has shown of one workload, on the run's clock. Thread-safe. */
final class MessageBook implements BrokerLog {
  private final IntPredicate own;
  private final RunClock clock;
  private final long[] acknowledged;

  /** Each task's first and last delivery in the present life. A hot loop makes no more. */
  private final long[] first;

  private final long[] last;

  private final List<Sighting> earlierLives = new ArrayList<>();
  private final BitSet deliveredEarlier = new BitSet();
  private final Map<Integer, Sighting> dead = new TreeMap<>();
  private final List<Span> absences = new ArrayList<>();
  private final Set<String> interventions = new LinkedHashSet<>();
  private long absentSince = NEVER;
  private long restarted = NEVER;

  /** A book for those of the first so many tasks that are the workload's. */
  MessageBook(int tasks, IntPredicate ofWorkload, RunClock clock) {
    own = task -> task >= 0 && task < tasks && ofWorkload.test(task);
    this.clock = clock;
    acknowledged = new long[tasks];
    first = new long[tasks];
    last = new long[tasks];
    Stream.of(acknowledged, first, last).forEach(times -> Arrays.fill(times, NEVER));
  }

  @Override
  public synchronized void delivered(int task, long nanos) {
    if (own.test(task)) {
      last[task] = clock.at(nanos);
      first[task] = Math.min(first[task], last[task]);
    }
  }

  @Override
  public synchronized void acknowledged(int task, long nanos) {
    if (own.test(task)) {
      acknowledged[task] = Math.min(acknowledged[task], clock.at(nanos));
    }
  }

  /** Takes any workload's task, since the first to empty a queue that they share sees them all. */
  @Override
  public synchronized void deadLettered(int task, long nanos, String where) {
    if (task >= 0 && task < first.length) {
      dead.putIfAbsent(
          task, new Sighting(task, Sighting.Kind.DEAD_LETTERED, clock.at(nanos), where));
    }
  }

  @Override
  public synchronized void consumerLeft(long nanos) {
    absentSince = Math.min(absentSince, clock.at(nanos));
  }

  @Override
  public synchronized void consumerJoined(long nanos) {
    if (absentSince != NEVER) {
      absences.add(new Span(absentSince, Math.max(absentSince, clock.at(nanos))));
      absentSince = NEVER;
    }
  }

  @Override
  public synchronized void intervened(String how) {
    interventions.add(how);
  }

  synchronized void lifeBegins() {
    restarted = clock.now();
    deliveries().forEach(earlierLives::add);
    earlierLives.forEach(seen -> deliveredEarlier.set(seen.task()));
    Arrays.fill(first, NEVER);
    Arrays.fill(last, NEVER);
  }

  /**
   * Whether the broker is known to have had a message for the new life. Where it shows no
   * acknowledgements, one that was delivered before is known only once it comes again.
   */
  synchronized boolean awaitedRestart(int task, Inbox inbox) {
    if (restarted == NEVER || !own.test(task)) {
      return false;
    }
    return inbox.seesAcknowledgements()
        ? acknowledged[task] >= restarted
        : !deliveredEarlier.get(task) || first[task] != NEVER;
  }

  /** Whether the broker gave a message up without ever delivering it. */
  synchronized boolean neverDelivered(int task, Inbox inbox) {
    return inbox.seesDeliveries() && !deliveredEarlier.get(task) && first[task] == NEVER;
  }

  synchronized List<Sighting> deadLetters() {
    return List.copyOf(dead.values());
  }

  synchronized List<Sighting> sightings() {
    Stream<Sighting> done =
        IntStream.range(0, acknowledged.length)
            .filter(task -> acknowledged[task] != NEVER)
            .mapToObj(
                task -> new Sighting(task, Sighting.Kind.ACKNOWLEDGED, acknowledged[task], ""));
    return Stream.of(earlierLives.stream(), deliveries(), done).flatMap(each -> each).toList();
  }

  synchronized Consumption consumption(int workload, String broker, Inbox inbox) {
    Stream<Span> open =
        absentSince == NEVER ? Stream.empty() : Stream.of(new Span(absentSince, NEVER));
    return new Consumption(
        workload,
        broker,
        inbox.seesDeliveries(),
        inbox.seesAcknowledgements(),
        Stream.concat(absences.stream(), open).toList(),
        List.copyOf(interventions));
  }

  private Stream<Sighting> deliveries() {
    return IntStream.range(0, first.length)
        .filter(task -> first[task] != NEVER)
        .boxed()
        .flatMap(
            task ->
                Stream.of(first[task], last[task])
                    .distinct()
                    .map(at -> new Sighting(task, Sighting.Kind.DELIVERED, at, "")));
  }
}
