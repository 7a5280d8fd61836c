package dev.lastcall.engine.load;

import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * What a run gives a transport. The target has been started, and is not ready yet.
 *
 * @param values the value of each placeholder that is not a task's own. A saved one has it only
 *     once a task is sent
 * @param portAdvice why nothing answers on the target's port
 * @param dependencies each running dependency, by name
 */
public record Wiring(
    UnaryOperator<String> values, Supplier<String> portAdvice, Function<String, ?> dependencies) {
  /** For a server that is not the target, as in a warm-up. */
  public static final Wiring NONE = new Wiring(name -> "", () -> "", name -> name);

  public <T> T dependency(String name, Class<T> type) {
    return type.cast(dependencies.apply(name));
  }
}
