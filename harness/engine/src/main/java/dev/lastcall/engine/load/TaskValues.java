package dev.lastcall.engine.load;

import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The placeholders whose values are one task's own: its id, and the cells of its row. */
public interface TaskValues {
  /** The value, or null for a placeholder that is the same for every task. */
  @Nullable String get(String placeholder);

  /** These values, and the run's for all other placeholders. */
  default UnaryOperator<String> over(UnaryOperator<String> run) {
    return name -> Objects.requireNonNullElseGet(get(name), () -> run.apply(name));
  }
}
