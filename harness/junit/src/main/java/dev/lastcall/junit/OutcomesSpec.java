package dev.lastcall.junit;

import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.ScenarioRules;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.State;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where outcomes are read, and what the target's words for them mean. An id with no state is
 * completed, and a state that is not listed is no outcome.
 */
public final class OutcomesSpec {
  private final Outcomes.Source source;
  private final Map<String, State> states;
  private final Outcomes.@Nullable Source once;

  private OutcomesSpec(
      Outcomes.Source source, Map<String, State> states, Outcomes.@Nullable Source once) {
    this.source = source;
    this.states = states;
    this.once = once;
  }

  static OutcomesSpec of(Outcomes.Source source) {
    return new OutcomesSpec(source, Map.of(), null);
  }

  /** The states that mean the work was done. */
  public OutcomesSpec completed(String... words) {
    return with(State.COMPLETED, words);
  }

  /** The states that mean the work was given up, on record. */
  public OutcomesSpec failed(String... words) {
    return with(State.FAILED, words);
  }

  /** The states that mean the work was saved for the next start. */
  public OutcomesSpec handedBack(String... words) {
    return with(State.HANDED_BACK, words);
  }

  /** A second source, read only to see repeats: calls, a log, a file or a query. */
  public OutcomesSpec once(OutcomesSpec second) {
    Key.of("outcomes", "once")
        .require(
            second.states.isEmpty() && second.once == null,
            "takes a source alone, with no states or once of its own.");
    return new OutcomesSpec(source, states, second.source);
  }

  /** For calls: a JSON Pointer to where a call's body holds the id. */
  public OutcomesSpec id(String pointer) {
    if (!(source instanceof Outcomes.Calls calls)) {
      throw Key.of("outcomes", "id").broken("applies only to calls.");
    }
    return from(calls.with(Outcomes.Calls::idPointer, pointer));
  }

  /** For a JSON log: only the lines that have this text at this JSON Pointer count. */
  public OutcomesSpec where(String pointer, String text) {
    Outcomes.JsonLog log = jsonLog("where");
    Map<String, String> more = new HashMap<>(log.where());
    more.put(pointer, text);
    return from(log.with(Outcomes.JsonLog::where, more));
  }

  /** For a JSON log: a JSON Pointer to where a line holds the state. */
  public OutcomesSpec state(String pointer) {
    return from(jsonLog("state").with(Outcomes.JsonLog::statePointer, pointer));
  }

  OutcomesSpec over(OutcomesSpec defaults) {
    Outcomes.Source own = source;
    if (source instanceof Outcomes.Sql sql
        && sql.database() == null
        && defaults.source instanceof Outcomes.Sql other) {
      own = sql.with(Outcomes.Sql::database, other.database());
    }
    return new OutcomesSpec(
        own, states.isEmpty() ? defaults.states : states, once == null ? defaults.once : once);
  }

  Outcomes build() {
    boolean unlisted = states.isEmpty() || source instanceof Outcomes.Response;
    return new Outcomes(source, unlisted ? Outcomes.DEFAULT_STATES : states)
        .with(Outcomes::once, once);
  }

  private Outcomes.JsonLog jsonLog(String key) {
    if (!(source instanceof Outcomes.JsonLog log)) {
      throw Key.of("outcomes", key).broken("applies only to jsonLog.");
    }
    return log;
  }

  private OutcomesSpec from(Outcomes.Source other) {
    return new OutcomesSpec(other, states, once);
  }

  private OutcomesSpec with(State state, String... words) {
    Map<String, State> more = new HashMap<>(states);
    try {
      Stream.of(words).forEach(word -> ScenarioRules.list(word, state, more));
    } catch (SetupException e) {
      throw Key.of("outcomes", "states").broken(String.valueOf(e.getMessage()));
    }
    return new OutcomesSpec(source, more, once);
  }
}
