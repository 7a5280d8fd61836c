package dev.lastcall.scenario;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A record that makes changed copies of itself, so that no caller lists all its components. */
public interface Editable<R extends Record> {
  /** A reference to a component's accessor, such as {@code Scenario::seed}. */
  interface Component<R, T> extends Serializable {
    /** The component's value in this record. */
    @Nullable T of(R record);
  }

  /** A copy with another value in one component, as in {@code with(Scenario::seed, 7L)}. */
  @SuppressWarnings("unchecked")
  default <T> R with(Component<R, T> component, @Nullable T value) {
    return Records.with((R) this, component, value);
  }
}
