package dev.lastcall.junit;

import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.ScenarioRules;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.State;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Where outcomes are read, and what the target's words for them mean. An id with no state is
 * completed, and a state that is not listed is no outcome.
 */
public final class OutcomesSpec {
  private final Outcomes outcomes;

  private OutcomesSpec(Outcomes outcomes) {
    this.outcomes = outcomes;
  }

  static OutcomesSpec of(Outcomes.Source source) {
    return new OutcomesSpec(new Outcomes(source, Map.of()));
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
            second.outcomes.states().isEmpty() && second.outcomes.once() == null,
            "takes a source alone, with no states or once of its own.");
    return new OutcomesSpec(outcomes.with(Outcomes::once, second.outcomes.source()));
  }

  /** For a log: words in which one success line may differ from another, such as the phase. */
  public OutcomesSpec ignoreWords(String... words) {
    return new OutcomesSpec(outcomes.with(Outcomes::ignoreWords, List.of(words)));
  }

  /** For calls and messages: a JSON Pointer to where a body holds the id. */
  public OutcomesSpec id(String pointer) {
    if (outcomes.source() instanceof Outcomes.Messages messages) {
      return from(messages.with(Outcomes.Messages::idPointer, pointer));
    }
    if (!(outcomes.source() instanceof Outcomes.Calls calls)) {
      throw Key.of("outcomes", "id").broken("applies only to calls and messages.");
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

  /** For a JSON log and messages: a JSON Pointer to where each holds the state. */
  public OutcomesSpec state(String pointer) {
    if (outcomes.source() instanceof Outcomes.Messages messages) {
      return from(messages.with(Outcomes.Messages::statePointer, pointer));
    }
    return from(jsonLog("state").with(Outcomes.JsonLog::statePointer, pointer));
  }

  /** For a response: a reply is whole only if this is its last text, white space aside. */
  public OutcomesSpec endsWith(String text) {
    return from(response("ends-with").with(Outcomes.Response::endsWith, text));
  }

  /** For a response: a reply is whole only if it holds this text. */
  public OutcomesSpec contains(String text) {
    return from(response("contains").with(Outcomes.Response::contains, text));
  }

  OutcomesSpec over(OutcomesSpec defaults) {
    Outcomes own = outcomes;
    Outcomes other = defaults.outcomes;
    Outcomes.Source source = own.source();
    if (source instanceof Outcomes.Sql sql
        && sql.database() == null
        && other.source() instanceof Outcomes.Sql named) {
      source = sql.with(Outcomes.Sql::database, named.database());
    }
    return new OutcomesSpec(
        new Outcomes(
            source,
            own.states().isEmpty() ? other.states() : own.states(),
            own.once() == null ? other.once() : own.once(),
            own.ignoreWords().isEmpty() ? other.ignoreWords() : own.ignoreWords()));
  }

  Outcomes build() {
    boolean unlisted =
        outcomes.states().isEmpty() || outcomes.source() instanceof Outcomes.Response;
    return unlisted ? outcomes.with(Outcomes::states, Outcomes.DEFAULT_STATES) : outcomes;
  }

  private Outcomes.JsonLog jsonLog(String key) {
    if (!(outcomes.source() instanceof Outcomes.JsonLog log)) {
      throw Key.of("outcomes", key).broken("applies only to jsonLog.");
    }
    return log;
  }

  private Outcomes.Response response(String key) {
    if (!(outcomes.source() instanceof Outcomes.Response response)) {
      throw Key.of("outcomes", key).broken("applies only to response.");
    }
    return response;
  }

  private OutcomesSpec from(Outcomes.Source other) {
    return new OutcomesSpec(outcomes.with(Outcomes::source, other));
  }

  private OutcomesSpec with(State state, String... words) {
    Map<String, State> more = new HashMap<>(outcomes.states());
    try {
      Stream.of(words).forEach(word -> ScenarioRules.list(word, state, more));
    } catch (SetupException e) {
      throw Key.of("outcomes", "states").broken(String.valueOf(e.getMessage()));
    }
    return new OutcomesSpec(outcomes.with(Outcomes::states, more));
  }
}
