package dev.lastcall.files.keys;

import dev.lastcall.files.yaml.YamlMap;
import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.Aim;
import dev.lastcall.scenario.KeyType;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Spelled;
import dev.lastcall.scenario.Step;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Units;
import dev.lastcall.scenario.Words;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code stop.when}: the word "saturated", or a step at which a task is held. */
final class WhenForm extends MapForm {
  private static final String SATURATED = "saturated";
  private static final String SUBMIT = "submit";

  /** What it sets in a stop. Both are null for "saturated". */
  record When(@Nullable Aim aim, @Nullable Duration after) {
    Stop addTo(Stop stop) {
      return stop.with(Stop::aim, aim).with(Stop::at, after);
    }
  }

  WhenForm() {
    declare("held", "Begin while a task is held at this step.", new StepForm());
    declare(
        "nth", "Which of a task's steps of that kind. Default: 1.", new ScalarForm(KeyType.COUNT));
    declare(
        "after",
        "Hold no task that is due sooner. Default: the middle of the load.",
        new ScalarForm(KeyType.TIME));
    declare(
        "limit",
        "How long the hold may last once the stop has begun. Default: 400ms at most.",
        new ScalarForm(KeyType.LENGTH));
    required.add("held");
  }

  @Override
  public Object read(YamlValue value) {
    if (value.isMap()) {
      return super.read(value);
    }
    requireWord(value, SATURATED, "{held: submit}");
    return new When(null, null);
  }

  @Override
  Object read(YamlMap map) {
    Step step = (Step) form("held").read(map.get("held"));
    return new When(
        new Aim(
            map.has("nth") ? step.nth(map.get("nth").integer()) : step,
            false,
            map.has("limit") ? map.get("limit").as(Units::time) : null),
        map.has("after") ? map.get("after").as(Units::time) : null);
  }

  @Override
  Map<String, Object> entries(Object value, Destination to) {
    When when = (When) value;
    Map<String, Object> entries = new LinkedHashMap<>();
    if (when.aim != null) {
      Step step = when.aim.step();
      entries.put("held", form("held").write(step, to));
      if (when.aim.limit() != null) {
        entries.put("limit", Spelled.time(when.aim.limit()));
      }
      if (step.nth() > 1) {
        entries.put("nth", form("nth").write(step.nth(), to));
      }
    }
    if (when.after != null) {
      entries.put("after", Spelled.time(when.after));
    }
    return entries;
  }

  @Override
  public Object write(Object value, Destination to) {
    return ((When) value).aim == null ? SATURATED : entries(value, to);
  }

  @Override
  public Map<String, Object> schema() {
    return Form.anyOf(List.of(Map.of("enum", List.of(SATURATED)), super.schema()));
  }

  private static void requireWord(YamlValue value, String word, String example) {
    String text = value.text();
    try {
      var unused = Units.word(text, List.of(word));
    } catch (SetupException e) {
      throw value.error(e.getMessage() + " Or write a map, as in " + example + ".");
    }
  }

  /** The word "submit", or a map that names a dependency. */
  private static final class StepForm extends MapForm {
    StepForm() {
      Form name = new ScalarForm(KeyType.TEXT);
      declare("call", "The task has asked this dependency, which has not acted.", name);
      declare("reply", "This dependency has acted, and the task has not heard.", name);
      declare("ack", "An acknowledgement is on its way to this broker.", name);
      keys.keySet().forEach(key -> oneOf.put(key, List.of(key)));
    }

    @Override
    public Object read(YamlValue value) {
      if (value.isMap()) {
        return super.read(value);
      }
      requireWord(value, SUBMIT, "{reply: payments}");
      return Step.SUBMIT;
    }

    @Override
    Object read(YamlMap map) {
      String kind = map.oneOf(oneOf.keySet());
      return new Step(Step.Kind.valueOf(kind.toUpperCase(Locale.ROOT)), map.get(kind).text(), 1);
    }

    @Override
    Map<String, Object> entries(Object value, Destination to) {
      Step step = (Step) value;
      return step.dependency() == null
          ? Map.of()
          : Map.of(Words.of(step.kind()), step.dependency());
    }

    @Override
    public Object write(Object value, Destination to) {
      return ((Step) value).kind() == Step.Kind.SUBMIT ? SUBMIT : entries(value, to);
    }

    @Override
    public Map<String, Object> schema() {
      return Form.anyOf(List.of(Map.of("enum", List.of(SUBMIT)), super.schema()));
    }
  }
}
