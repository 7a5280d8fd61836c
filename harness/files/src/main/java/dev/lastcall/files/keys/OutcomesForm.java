package dev.lastcall.files.keys;

import dev.lastcall.files.yaml.YamlMap;
import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.FileKey;
import dev.lastcall.scenario.KeyType;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.ScenarioRules;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** {@code outcomes}, whose file lists the words of each state, and not the state of each word. */
final class OutcomesForm extends RecordForm {
  /** The keys are the states. */
  record States(
      @FileKey(value = "The work was done.", as = KeyType.LITERAL, or = "") List<String> completed,
      @FileKey(value = "The work was given up, on record.", as = KeyType.LITERAL, or = "")
          List<String> failed,
      @FileKey(value = "The work was saved for the next start.", as = KeyType.LITERAL, or = "")
          List<String> handedBack) {}

  private final RecordForm states = new RecordForm(States.class);

  OutcomesForm() {
    super(Outcomes.class);
    declare(
        "states", "What the target's words mean. One that is not listed is no outcome.", states);
  }

  /** A workload's own source replaces the default one, and likewise for states and once. */
  Outcomes read(YamlMap own, YamlMap defaults) {
    YamlMap map = cases("source").over(own, defaults);
    Outcomes outcomes = (Outcomes) read(map);
    if (own.has("states") && map.has("response")) {
      throw own.get("states").keyError("does not apply to response, which has no states.");
    }
    boolean listed = map.has("states") && !own.has("response");
    return outcomes.with(
        Outcomes::states,
        listed ? states(states.open(map.get("states"))) : Outcomes.DEFAULT_STATES);
  }

  private static Map<String, State> states(YamlMap lists) {
    Map<String, State> states = new HashMap<>();
    for (State state : State.values()) {
      for (YamlValue word : lists.items(Words.of(state))) {
        String text = word.literal();
        word.explained(() -> ScenarioRules.list(text, state, states));
      }
    }
    return states;
  }

  @Override
  Map<String, YamlValue> expand(YamlValue value) {
    return cases("source").expand(value);
  }

  @Override
  public Object write(Object value, Destination to) {
    Outcomes outcomes = (Outcomes) value;
    Map<String, Object> entries = entries(outcomes, to);
    if (!outcomes.states().equals(Outcomes.DEFAULT_STATES) && !entries.containsKey("response")) {
      Map<String, List<String>> lists = new TreeMap<>();
      for (var word : outcomes.states().entrySet()) {
        lists
            .computeIfAbsent(Words.of(word.getValue()), it -> new ArrayList<>())
            .add(word.getKey());
      }
      entries.put("states", lists);
    }
    return ChoiceForm.shortened(entries);
  }

  @Override
  public Map<String, Object> schema() {
    return cases("source").orWord(super.schema());
  }
}
