package dev.lastcall.bench;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.run.Progress;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.engine.runtime.RuntimeProvider;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.history.History;
import dev.lastcall.history.Pool;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Scenario;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/** What a warm run costs beyond the target's own start, load and exit, and how punctual it is. */
final class Overhead {
  private static final String LAUNCH = "starting the target";
  private static final String TRIAL = "sending a trial task";
  private static final String LOAD = "sending 250 tasks over 5 s";
  private static final String EXIT = "the target exited with code 143";
  private static final int RUNS = 10;
  private static final int FAULTS = 10;
  private static final double SECONDS = 5;

  static void run(Workshop workshop) {
    for (RuntimeProvider provider : Runtimes.providers()) {
      provider
          .unavailable()
          .ifPresentOrElse(
              why -> System.out.println(provider.name() + ": not measured: " + why),
              () -> measure(workshop, provider));
    }
  }

  private static void measure(Workshop workshop, RuntimeProvider provider) {
    Map<String, Long> steps = new ConcurrentHashMap<>();
    Progress stopwatch =
        new Progress() {
          @Override
          public void step(String what) {
            steps.put(what, System.nanoTime());
          }
        };
    Map<String, List<Double>> parts = new LinkedHashMap<>();
    BiConsumer<String, Double> note =
        (part, seconds) -> parts.computeIfAbsent(part, key -> new ArrayList<>()).add(seconds * 1e3);
    List<History> histories = new ArrayList<>();
    try (ServiceRuntime runtime = provider.open()) {
      Runner runner = new Runner(runtime, stopwatch);
      Scenario scenario = scenario();
      runner.run(scenario, workshop.folder());
      for (int run = 0; run < RUNS; run++) {
        stopwatch.step("began");
        History history = runner.run(scenario, workshop.folder()).history();
        stopwatch.step("ended");
        double loadAndExit = requireNonNull(history.firstLife().exit()).at() / 1e6;
        note.accept(
            "overhead",
            between(steps, "began", "ended") - between(steps, LAUNCH, TRIAL) - loadAndExit);
        note.accept("  resetting dependencies", between(steps, "began", LAUNCH));
        note.accept("  the trial task and readying faults", between(steps, TRIAL, LOAD));
        note.accept("  noticing the exit", between(steps, LOAD, EXIT) - loadAndExit);
        note.accept("  last evidence, reports and clean-up", between(steps, EXIT, "ended"));
        note.accept(
            "launching the target, not counted",
            between(steps, LAUNCH, "waiting for the target to be ready"));
        histories.add(history);
      }
    }
    System.out.println(provider.name() + ", medians:");
    parts.forEach(
        (part, millis) -> {
          double median = Workshop.percentile(0.5, millis.stream().mapToDouble(ms -> ms));
          Workshop.say("  %s: %.0f ms, %.1f%% of 5 s", part, median, median / SECONDS / 10);
        });
    var signals =
        histories.stream().mapToDouble(h -> arrived(h) / 1e3 - SECONDS * 1e3).summaryStatistics();
    Workshop.say(
        "  against the plan: faults p99 %+.1f ms; the signal arrived from %+.1f to %+.1f ms",
        Workshop.percentile(
            0.99,
            histories.stream()
                .flatMap(h -> h.faults().stream())
                .mapToDouble(f -> (f.began() - f.planned()) / 1e3)),
        signals.getMin(),
        signals.getMax());
  }

  /** The runtime confirmed the signal, or the target acted on it, whichever came first. */
  private static long arrived(History history) {
    return history.firstLife().probe().pools().stream()
        .mapToLong(Pool::closed)
        .filter(time -> time >= history.firstLife().signal())
        .reduce(history.firstLife().delivered(), Math::min);
  }

  private static double between(Map<String, Long> steps, String from, String to) {
    return (requireNonNull(steps.get(to)) - requireNonNull(steps.get(from))) / 1e9;
  }

  /** The reference service at 50 tasks a second, with short faults through both tools in turn. */
  private static Scenario scenario() {
    Scenario lesson =
        ScenarioReader.read(Path.of("scenarios/lessons/23-ignore-never-started.yaml"));
    Duration length = Duration.ofSeconds((long) SECONDS);
    List<Fault> faults = new ArrayList<>();
    for (int n = 1; n <= FAULTS; n++) {
      Duration at = Duration.ofMillis(450L * n);
      Duration lasting = Duration.ofMillis(300);
      faults.add(
          n % 2 == 0
              ? new Fault("storage", at, lasting, new Effect.Delay(Duration.ofMillis(30), 1))
              : new Fault(
                  "db", at, lasting, new Effect.Latency(Duration.ofMillis(10), Duration.ZERO)));
    }
    return lesson
        .withWorkloads(
            List.of(lesson.workloads().get(0).withLoad(List.of(new Phase.Rate(50, 50, length)))))
        .withFaults(faults)
        .withStop(requireNonNull(lesson.stop()).withAt(length));
  }
}
