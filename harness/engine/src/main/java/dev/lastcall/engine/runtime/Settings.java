package dev.lastcall.engine.runtime;

import dev.lastcall.scenario.SetupException;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The machine's settings, which no scenario holds. */
public final class Settings {
  private Settings() {}

  /**
   * For "a.b", the system property {@code lastcall.a.b}, else the variable {@code LASTCALL_A_B}. A
   * blank value counts as none.
   */
  public static Optional<String> get(String key) {
    return Stream.of(System.getProperty("lastcall." + key), System.getenv(variable(key)))
        .filter(value -> value != null && !value.isBlank())
        .map(String::strip)
        .findFirst();
  }

  /** Whether a setting is "true" or "1". Unset, "false" and "0" are off; the rest is refused. */
  public static boolean isOn(String key) {
    String value = get(key).orElse("false");
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default ->
          throw new SetupException(
              variable(key) + " must be true or false, not \"" + value + "\".");
    };
  }

  /** The name of the variable that holds a setting. */
  public static String variable(String key) {
    return "LASTCALL_" + key.toUpperCase(Locale.ROOT).replace('.', '_').replace('-', '_');
  }
}
