package dev.lastcall.engine.dependency;

import dev.lastcall.engine.runtime.Address;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.scenario.SetupException;
import java.util.Map;

/** A dependency that is ready for one run. */
interface Server extends AutoCloseable {

  Address address();

  /** The placeholders, without the dependency's name, for a target that reaches it here. */
  default Map<String, String> placeholders(Endpoint at) {
    return Map.of("url", at.url());
  }

  /** Throws a {@link SetupException} if it has died or stopped answering. */
  void requireAlive();

  @Override
  default void close() {}

  static String title(String name) {
    return "Dependency \"" + name + "\"";
  }

  static SetupException lost(String title, Exception cause) {
    return new SetupException(
        title
            + " has died or stopped answering ("
            + cause.getMessage()
            + "). This says nothing about the target: check the machine's memory and disk, and run"
            + " again.",
        cause);
  }
}
