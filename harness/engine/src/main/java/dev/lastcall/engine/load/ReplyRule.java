package dev.lastcall.engine.load;

import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.Workload;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What {@code outcomes.response} says of a whole reply, for any transport. */
public record ReplyRule(Outcomes.Response stated, UnaryOperator<String> values) {
  /** Far more than is shown, so that a secret in the part that is shown is whole, and is hidden. */
  private static final int KEPT_OF_A_TRIAL = 1 << 16;

  /** The workload's rule, or null if it states none. The values are those that all tasks share. */
  public static @Nullable ReplyRule of(Workload workload, UnaryOperator<String> values) {
    return workload.outcomes().source() instanceof Outcomes.Response response && response.hasRule()
        ? new ReplyRule(response, values)
        : null;
  }

  /** A matcher for this task's reply. */
  public ReplyMatcher matcher(Dispatch task) {
    UnaryOperator<String> own = task.values().over(values);
    return new ReplyMatcher(
        fill(stated.endsWith(), own),
        fill(stated.contains(), own),
        task.trial() ? KEPT_OF_A_TRIAL : 0);
  }

  private static String fill(@Nullable String text, UnaryOperator<String> values) {
    return text == null ? "" : Placeholders.fill(text, values);
  }
}
