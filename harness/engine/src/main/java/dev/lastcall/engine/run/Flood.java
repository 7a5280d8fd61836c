package dev.lastcall.engine.run;

import static dev.lastcall.history.Micros.micros;

import dev.lastcall.engine.broker.Brokers;
import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.load.Answers;
import dev.lastcall.engine.outcome.Collector;
import dev.lastcall.engine.outcome.Reading;
import dev.lastcall.history.Answer;
import dev.lastcall.history.History;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Provenance;
import dev.lastcall.history.Span;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Stop;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The timed part of a run, from the first task to the last evidence. It acts and records. */
final class Flood {

  /** The time that the threads get to start. The first load in a JVM also loads their classes. */
  private static final AtomicReference<Duration> LEAD =
      new AtomicReference<>(Duration.ofMillis(50));

  private static final Duration BETWEEN_POLLS = Duration.ofMillis(50);
  private static final Duration BETWEEN_DRAINS = Duration.ofMillis(150);
  private static final Duration BETWEEN_CHECKUPS = Duration.ofMillis(500);
  private static final Duration BETWEEN_COUNTS = Duration.ofMillis(200);

  private final RunParts parts;
  private final Preparation before;
  private final Path folder;
  private final RunClock clock = RunClock.startingIn(LEAD.getAndSet(Duration.ofMillis(5)));
  private final Timeline timeline = new Timeline(clock);
  private final Brokers brokers;
  private final Lives lives;
  private volatile boolean polling = true;
  private @Nullable List<Task> tasks;

  Flood(RunParts parts, Preparation before, Path folder) {
    this.folder = folder;
    this.parts = parts;
    this.before = before;
    brokers = new Brokers(parts.scenario.workloads(), parts.arrivals, parts.driver, clock);
    lives =
        before.replicas() == null
            ? new SoleTarget(parts, timeline, before, brokers)
            : new Replicas(before.replicas(), timeline, brokers);
  }

  RunClock clock() {
    return clock;
  }

  /** Sends the load and stops the target, and returns once every task has its answer. */
  void load() throws InterruptedException {
    BooleanSupplier answered = startLoad();
    BooleanSupplier pollerDone = startWatching();
    Stop stop = parts.scenario.stop();
    if (stop != null) {
      lives.stop(stop, answered, this::endWatchAndFaults);
    } else {
      parts.threads.await(answered);
      parts.threads.awaitUntil(clock, micros(new TimePlan(parts.scenario).load()), lives::gone);
    }
    parts.threads.await(answered);
    endWatchAndFaults();
    parts.threads.await(pollerDone);
  }

  private void endWatchAndFaults() {
    polling = false;
    parts.faults.finish();
  }

  /** Waits for the work that is left, in this life or another. */
  void settle() throws InterruptedException {
    List<Task> sent = parts.driver.tasks(clock.now());
    tasks = sent;
    lives.settle(new Settling(parts, timeline, brokers, before.taskTime(), lives::gone), sent);
    if (brokers.any()) {
      parts.threads.perform("brokers", brokers::finish);
    }
    // Work lost to a dependency that died a moment ago must not be blamed on the target.
    parts.dependencies.requireAlive();
    requireRoomAndFaults();
  }

  /** Starts the load and the faults. The result tells whether every task has its answer. */
  private BooleanSupplier startLoad() {

    parts.faults.start(clock);
    return parts.threads.start(
        "pacer",
        () -> {
          lives.drive();
          timeline.mark(Mark.Kind.LOAD_ENDED);
          parts.driver.awaitAnswers();
        });
  }

  private BooleanSupplier startWatching() {

    parts.threads.start("stalls", timeline::meterStalls);
    parts.threads.start("journals", this::drainJournals);
    if (brokers.any()) {
      parts.threads.repeat("brokers", BETWEEN_POLLS, () -> true, brokers::watch);
    }
    parts.threads.repeat("checkup", BETWEEN_CHECKUPS, () -> true, this::requireRoomAndFaults);
    parts.threads.repeat(
        "progress", BETWEEN_COUNTS, () -> true, () -> parts.progress.counts(counts()));
    return parts.threads.repeat(
        "outcomes",
        BETWEEN_POLLS,
        () -> polling,
        () -> {
          parts.collector.poll(Reading.LIVE, clock);
          // A trial task's second step can come well after its first.
          if (!lives.stopping()) {
            parts.collector.requireOneMatch();
          }
        });
  }

  /**
   * Drains on a fixed beat: WireMock slows as its journal grows, so backing off would make it
   * worse.
   */
  private void drainJournals() throws InterruptedException {
    while (true) {
      clock.parkUntil(clock.now() + micros(BETWEEN_DRAINS));
      parts.collector.drainJournals();
    }
  }

  private void requireRoomAndFaults() {
    Disks.requireRoom(folder);
    parts.faults.requireHealthy();
  }

  private String counts() {
    Answers answers = parts.driver.answers();
    return String.format(
        Locale.ROOT,
        "%.1f s: %s sent, %s accepted, %s rejected, %s finished",
        Math.max(0, clock.now()) / 1e6,
        parts.driver.dispatched(),
        answers.count(Answer.ACCEPTED),
        answers.count(Answer.REJECTED),
        parts.collector.counts().finished());
  }

  /** All that was recorded, however far the run got. The threads must have been closed. */
  History history(String signal, Provenance provenance, @Nullable String cutShort) {
    Collector collector = parts.collector;
    long now =
        cutShort == null
            ? collector.polls().stream().mapToLong(Span::to).max().orElse(clock.now())
            : clock.now();
    timeline.mark(Mark.Kind.ENDED, now);
    List<Task> sent = tasks != null ? tasks : parts.driver.tasks(now);
    return brokers.addTo(
        new History(
            Plans.of(parts.scenario, signal, collector::sight),
            provenance.with(Provenance::started, clock.origin().toString()),
            before.tolerances(),
            lives.finish(provenance.digest()),
            sent,
            collector.outcomes(sent, clock, now),
            collector.wordings(),
            Stream.concat(
                    collector.sightings(sent.size(), clock, now).stream(),
                    lives.sightings(sent).stream())
                .toList(),
            collector.polls(),
            timeline.stalls(),
            before.watch().freezes(clock, before.tolerances()),
            timeline.marks(),
            parts.faults.finish(),
            collector.calls(sent.size(), clock),
            List.of(),
            lives.hold(),
            cutShort));
  }
}
