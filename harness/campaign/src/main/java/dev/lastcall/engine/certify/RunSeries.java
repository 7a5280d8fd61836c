package dev.lastcall.engine.certify;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.run.ScenarioHash;
import dev.lastcall.history.Provenance;
import dev.lastcall.scenario.Scenario;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One scenario's planned runs, over all shards. Run 1 is the scenario as it is written.
 *
 * @param hash of a scenario built in Java, whose runs each hash their own moved stop; null for a
 *     file, whose runs all record its hash
 * @param window null if the signal is not moved
 * @param signals for the runs from 2 on, in microseconds; empty if the signal is not moved
 */
record RunSeries(
    String name, @Nullable String hash, @Nullable SignalWindow window, List<Long> signals) {

  static RunSeries of(Scenario scenario, CertifyOptions options) {
    String hash = scenario.file() == null ? ScenarioHash.of(scenario) : null;
    if (scenario.stop() == null || options.runs() == 1) {
      return new RunSeries(scenario.name(), hash, null, List.of());
    }
    SignalWindow window = SignalWindow.of(scenario, options);
    return new RunSeries(
        scenario.name(),
        hash,
        window,
        SignalTimes.draw(scenario, window.span(), options.runs() - 1, options.seed()));
  }

  /** The time to which a run's signal is moved, if it is. */
  Optional<Duration> signal(int run) {
    return run == 1 || signals.isEmpty()
        ? Optional.empty()
        : Optional.of(Duration.ofNanos(signals.get(run - 2) * 1000));
  }

  /** The scenario as one of its runs has it. */
  Scenario variant(Scenario scenario, int run) {
    return signal(run)
        .map(at -> scenario.withStop(requireNonNull(scenario.stop()).withAt(at)))
        .orElse(scenario);
  }

  /** The hash of the scenario as it is written. */
  String hash(Provenance ofAnyRun) {
    return hash != null ? hash : ofAnyRun.scenarioHash();
  }

  Path folder(Path shardFolder, int run) {
    return shardFolder.resolve(name).resolve(String.format(Locale.ROOT, "run-%03d", run));
  }
}
