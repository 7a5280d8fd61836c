package dev.lastcall.recordings;

import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The options of one recording, checked before the file is opened. */
final class Options {
  private final Map<String, String> given;

  Options(Map<String, String> given) {
    this.given = Map.copyOf(given);
    for (String key : given.keySet()) {
      if (!ReplayKeys.KEYS.containsKey(key)) {
        throw new BadRecording(
            "A recording has no option %s. It has %s", quote(key), list(ReplayKeys.KEYS.keySet()));
      }
    }

    oneOf("dates", List.of("day-first", "month-first"));
    oneOf("decimal", List.of("point", "comma"));
    oneOf("gaps", List.of("bridge", "zero", "refuse"));
    zone();
    factor("scale");
    factor("speed");
  }

  /** The value, or an empty text if the option is not given. */
  String text(String key) {
    return given.getOrDefault(key, "").strip();
  }

  boolean has(String key) {
    return !text(key).isEmpty();
  }

  String word(String key) {
    return fold(text(key));
  }

  private void oneOf(String key, List<String> choices) {
    if (has(key) && !choices.contains(word(key))) {
      throw refusal(key, text(key), "one of " + String.join(", ", choices));
    }
  }

  @Nullable ZoneId zone() {
    try {
      return has("zone") ? ZoneId.of(word("zone").equals("utc") ? "UTC" : text("zone")) : null;
    } catch (DateTimeException e) {
      throw refusal("zone", text("zone"), "like Europe/Berlin, UTC or +01:00");
    }
  }

  double factor(String key) {
    String text = has(key) ? word(key).replaceFirst("x$", "") : "1";
    double factor = text.matches("\\d*\\.?\\d+(e-?\\d)?") ? Double.parseDouble(text) : 0;
    if (factor < 1e-6 || factor > 1e6) {
      throw refusal(
          key, text(key), "a factor such as 2 or 0.5, within the limits of 0.000001 and 1000000");
    }
    return factor;
  }

  static BadRecording refusal(String key, String text, String expected) {
    return new BadRecording("%s is %s, but must be %s", key, quote(text), expected);
  }

  /** An option's name for a message, which may come from a command or from a scenario. */
  static String flag(String key) {
    return "--" + key + " (in a scenario, \"" + key + ":\")";
  }

  /** The form in which names are compared. */
  static String fold(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
  }

  /** A file's text made short and safe for a terminal. */
  static String quote(String text) {
    String shown = text.length() > 100 ? text.substring(0, 100) + "..." : text;
    return "\"" + shown.replaceAll("[\\p{Cc}\\p{Cf}]", " ") + "\"";
  }

  static String list(Collection<String> names) {
    return names.stream().limit(20).map(Options::quote).collect(Collectors.joining(", "))
        + (names.size() > 20 ? " and more" : "");
  }
}
