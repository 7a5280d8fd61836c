package dev.lastcall.junit;

import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Spelling;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import java.util.HashMap;
import java.util.Map;

/**
 * Where outcomes are read, and what the target's words for them mean. An id with no state is
 * completed, and a state that is not listed is no outcome.
 */
public final class OutcomesSpec {
  private final Outcomes.Source source;
  private final Map<String, State> states;

  private OutcomesSpec(Outcomes.Source source, Map<String, State> states) {
    this.source = source;
    this.states = states;
  }

  static OutcomesSpec of(Outcomes.Source source) {
    return new OutcomesSpec(source, Map.of());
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

  OutcomesSpec over(OutcomesSpec defaults) {
    Outcomes.Source own = source;
    if (source instanceof Outcomes.Sql sql
        && sql.database() == null
        && defaults.source instanceof Outcomes.Sql other) {
      own = new Outcomes.Sql(sql.query(), other.database());
    }
    return new OutcomesSpec(own, states.isEmpty() ? defaults.states : states);
  }

  Outcomes build() {
    boolean unlisted = states.isEmpty() || source instanceof Outcomes.Response;
    return new Outcomes(source, unlisted ? Outcomes.DEFAULT_STATES : states);
  }

  private OutcomesSpec with(State state, String... words) {
    Map<String, State> more = new HashMap<>(states);
    for (String word : words) {
      State other = more.put(word, state);
      if (other != null && other != state) {
        throw Key.of("outcomes", "states")
            .broken(Spelling.quote(word) + " is also listed as " + Words.of(other) + ".");
      }
    }
    return new OutcomesSpec(source, more);
  }
}
