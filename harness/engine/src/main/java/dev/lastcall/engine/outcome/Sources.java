package dev.lastcall.engine.outcome;

import dev.lastcall.engine.fault.FaultTimeline;
import dev.lastcall.engine.http.TargetClient;
import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.State;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * The parts of a run that outcomes are read from.
 *
 * @param values the value of each placeholder
 * @param logLines takes a listener for the lines of the target's log
 * @param serving where the target can be asked now
 */
public record Sources(
    Scenario scenario,
    TargetProcess target,
    FaultTimeline faults,
    TargetClient client,
    Driver driver,
    TaskIds ids,
    UnaryOperator<String> values,
    Consumer<ObjIntConsumer<String>> logLines,
    Supplier<Endpoint> serving) {

  /** How long a line may take through a pipe, and through a container engine. */
  private static final long PIPE_LAG = 2_000;

  private static final long ENGINE_LAG = 25_000;

  private static final Duration LEAST_READING_LIMIT = Duration.ofSeconds(30);

  /** Opens a source for the workloads that share it. */
  Source open(
      Outcomes.Source source,
      Map<String, State> states,
      Set<Integer> workloads,
      List<DependencyObserver> dependencies,
      OutcomeBook book) {
    if (source instanceof Outcomes.File file) {
      return new FileSource(target, Placeholders.fill(file.path(), values));
    }
    if (source instanceof Outcomes.Log log) {
      return listening(
          new LinePattern(log.line(), values, workloads.stream().anyMatch(ids::serverAssigns)));
    }
    if (source instanceof Outcomes.JsonLog log) {
      return listening(new JsonFields(log, values));
    }
    if (source instanceof Outcomes.Status status) {
      return new StatusSource(status, states, workloads, this, book::finished, readingLimit());
    }
    if (source instanceof Outcomes.Callback callback) {
      return new CallbackSource(callback, readingLimit());
    }
    return dependencies.stream()
        .flatMap(dependency -> dependency.open(source, workloads).stream())
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("No dependency holds " + source));
  }

  /** The longest that a reading through the user's code may take. */
  private Duration readingLimit() {
    return Collections.max(List.of(LEAST_READING_LIMIT, scenario.settle()));
  }

  private Source listening(LogSource.Format format) {
    LogSource lines = new LogSource(format, target.site().forwarded() ? ENGINE_LAG : PIPE_LAG);
    logLines.accept(lines::offer);
    return lines;
  }
}
