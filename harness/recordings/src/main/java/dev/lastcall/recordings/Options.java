package dev.lastcall.recordings;

import dev.lastcall.scenario.SetupException;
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

  private Options(Map<String, String> given) {
    this.given = Map.copyOf(given);
  }

  static Options of(Map<String, String> given) {
    for (String key : given.keySet()) {
      if (!ReplayKeys.KEYS.containsKey(key)) {
        throw new BadRecording(
            "A recording has no option %s. It has %s", quote(key), list(ReplayKeys.KEYS.keySet()));
      }
    }
    Options options = new Options(given);
    options.oneOf("dates", List.of("day-first", "month-first"));
    options.oneOf("decimal", List.of("point", "comma"));
    options.oneOf("gaps", List.of("bridge", "zero", "refuse"));
    options.zone();
    options.factor("scale");
    options.factor("speed");
    return options;
  }

  /** The value, or an empty text if the option is not given. */
  String text(String key) {
    return given.getOrDefault(key, "").strip();
  }

  String word(String key) {
    return fold(text(key));
  }

  void oneOf(String key, List<String> choices) {
    if (!text(key).isEmpty() && !choices.contains(word(key))) {
      throw new BadRecording(
          "%s is %s, but must be one of %s", key, quote(text(key)), String.join(", ", choices));
    }
  }

  @Nullable ZoneId zone() {
    try {
      return text("zone").isEmpty()
          ? null
          : ZoneId.of(word("zone").equals("utc") ? "UTC" : text("zone"));
    } catch (DateTimeException e) {
      throw new SetupException(
          "zone is " + quote(text("zone")) + ", but must be like Europe/Berlin, UTC or +01:00", e);
    }
  }

  double factor(String key) {
    String text = word(key).replaceFirst("x$", "");
    if (text(key).isEmpty()) {
      return 1;
    }
    double factor = text.matches("\\d*\\.?\\d+(e-?\\d)?") ? Double.parseDouble(text) : 0;
    if (factor < 1e-6 || factor > 1e6) {
      throw new BadRecording(
          "%s is %s, but must be a factor such as 2 or 0.5, within the limits of 0.000001 and"
              + " 1000000",
          key, quote(text(key)));
    }
    return factor;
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
