package dev.lastcall.engine.dependency.wiremock;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.outcome.DependencyObserver;
import dev.lastcall.engine.outcome.OpenCall;
import dev.lastcall.engine.outcome.Reading;
import dev.lastcall.engine.outcome.Source;
import dev.lastcall.engine.outcome.Sources;
import dev.lastcall.history.Call;
import dev.lastcall.history.Sighting;
import dev.lastcall.scenario.Outcomes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads a stub's journal, and hands each call to whoever needs it. */
final class StubObserver implements DependencyObserver {
  /** A call, its tasks, when it came, and when its reply could first have reached the target. */
  record Timed(StubCall call, List<Integer> tasks, long receivedNanos, long replyNanos) {}

  /** No exit is noticed this late. */
  private static final long REMEMBERED = Duration.ofMinutes(1).toNanos();

  private final String name;
  private final CallJournal journal;
  private final Sources run;
  private final ContextCalls context;
  private final LastCalls lastCalls;
  private final CallCounts counts;
  private final List<CallsSource> sources = new ArrayList<>();

  /** With replicas, the calls whose reply was held back and is not long past. */
  private final Queue<Timed> delayed =
      new PriorityQueue<>(Comparator.comparingLong(Timed::replyNanos));

  private final long originNanos = System.nanoTime();
  private final Instant origin = Instant.now();

  StubObserver(String name, CallJournal journal, Sources run) {
    this.name = name;
    this.journal = journal;
    this.run = run;
    context = new ContextCalls(name, run);
    lastCalls = new LastCalls(name);
    counts = new CallCounts(name, run.ids());
  }

  @Override
  public Optional<Source> open(Outcomes.Source wanted, Set<Integer> workloads) {
    if (!(wanted instanceof Outcomes.Calls calls && calls.dependency().equals(name))) {
      return Optional.empty();
    }
    var source = new CallsSource(calls, run.values(), run.ids(), Collections.min(workloads));
    sources.add(source);
    return Optional.of(source);
  }

  @Override
  public void read(Reading reading) {
    // A cold target needs the cores, and the calls keep their times.
    if (reading != Reading.TRIAL || !sources.isEmpty()) {
      journal.read(this::hand);
    }
  }

  /** WireMock's time to empty a journal grows with the square of its entries, so do it often. */
  @Override
  public void drain() {
    journal.fetch();
  }

  @Override
  public Stream<Sighting> atExit(long exitNanos, RunClock clock) {
    return lastCalls.openAt(exitNanos, clock);
  }

  @Override
  public List<OpenCall> abandoned(long exitNanos, Predicate<OpenCall> its) {
    List<OpenCall> left = new ArrayList<>();
    for (Timed timed : delayed) {
      if (timed.receivedNanos < exitNanos && exitNanos < timed.replyNanos) {
        List<OpenCall> calls =
            timed.tasks.stream()
                .map(task -> new OpenCall(task, name, timed.receivedNanos, timed.replyNanos))
                .toList();
        if (calls.stream().anyMatch(its)) {
          left.addAll(calls);
          sources.forEach(source -> source.abandon(timed));
        }
      }
    }
    return left;
  }

  @Override
  public Stream<Sighting> sightings(BitSet finished, RunClock clock, long now) {
    return Stream.concat(lastCalls.failed(clock), counts.sightings(finished, clock, now));
  }

  @Override
  public Stream<Call> calls(int tasks, RunClock clock) {
    return context.calls(tasks, clock).stream();
  }

  private void hand(StubCall call) {
    long received = originNanos + Duration.between(origin, call.received()).toNanos();
    long replied = received + call.delay().toNanos();
    long heard = replied + run.faults().leastLatency(name, replied).toNanos();
    var timed = new Timed(call, call.tasks(run.ids()).boxed().toList(), received, heard);
    if (heard > received && run.scenario().replicated()) {
      delayed.add(timed);
      while (delayed.element().replyNanos < received - REMEMBERED) {
        delayed.remove();
      }
    }
    context.offer(call);
    lastCalls.offer(timed);
    counts.offer(timed);
    sources.forEach(source -> source.offer(timed));
  }
}
