package dev.lastcall.engine.run;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.dependency.Dependencies;
import dev.lastcall.history.Freeze;
import dev.lastcall.history.Span;
import dev.lastcall.history.Tolerances;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Asks each dependency, on a beat, if it answers. A death ends the run; a silence is noted. */
final class DependencyWatch {

  private static final Duration BEAT = Duration.ofMillis(200);

  /** A question to a dependency. Times are {@link System#nanoTime}s. */
  private record Asked(String name, long lastAnswer, long at) {}

  private record Silence(Asked asked, long until) {}

  private final Queue<Silence> silences = new ConcurrentLinkedQueue<>();
  private final Map<String, Asked> open = new ConcurrentHashMap<>();

  DependencyWatch(Dependencies dependencies, RunThreads threads) {
    dependencies
        .healthChecks()
        .forEach((name, check) -> threads.start("watch-" + name, () -> watch(name, check)));
  }

  private void watch(String name, Runnable check) throws InterruptedException {
    for (long answered = System.nanoTime(); ; TimeUnit.NANOSECONDS.sleep(BEAT.toNanos())) {
      Asked asked = new Asked(name, answered, System.nanoTime());
      open.put(name, asked);
      check.run();
      answered = System.nanoTime();
      if (answered - asked.at > BEAT.toNanos()) {
        silences.add(new Silence(asked, answered));
      }
      open.remove(name);
    }
  }

  /** The silences since the load began, with any that still lasts. */
  List<Freeze> freezes(RunClock clock, Tolerances tolerances) {
    long now = System.nanoTime();
    return Stream.concat(
            open.values().stream().map(asked -> new Silence(asked, now)), silences.stream())
        .filter(
            silence ->
                clock.at(silence.until) > 0
                    && (silence.until - silence.asked.at) / 1000 > tolerances.late())
        .map(silence -> freeze(silence, clock, tolerances))
        .sorted(Comparator.comparingLong(freeze -> freeze.span().from()))
        .toList();
  }

  /** A long silence excuses what follows it, so it counts from the last answer. */
  private static Freeze freeze(Silence silence, RunClock clock, Tolerances tolerances) {
    Asked asked = silence.asked;
    long from =
        (silence.until - asked.at) / 1000 > tolerances.frozen() ? asked.lastAnswer : asked.at;
    return new Freeze(asked.name, new Span(clock.at(from), clock.at(silence.until)));
  }
}
