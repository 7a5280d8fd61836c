package dev.lastcall.thumbnails;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads typed values from environment variables. A bad value is refused by name. */
record Variables(Map<String, String> values) {
  private static final Pattern TIME = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,3})?) ?(ms|s|m)");

  @Nullable String optional(String name) {
    String value = values.get(name);
    return value == null || value.isBlank() ? null : value.strip();
  }

  String text(String name, @Nullable String fallback) {
    String value = optional(name);
    if (value != null) {
      return value;
    }
    if (fallback == null) {
      throw new IllegalArgumentException(name + " is not set");
    }
    return fallback;
  }

  int number(String name, int fallback, int least, int most) {
    String value = text(name, Integer.toString(fallback));
    int number = value.matches("\\d{1,9}") ? Integer.parseInt(value) : -1;
    if (number < least || number > most) {
      throw bad(name, "a whole number from " + least + " to " + most);
    }
    return number;
  }

  Duration time(String name, String fallback, long leastMillis) {
    Matcher time = TIME.matcher(text(name, fallback));
    if (!time.matches()) {
      throw bad(name, "a time such as 500ms or 2s");
    }
    int unit =
        switch (time.group(2)) {
          case "ms" -> 1;
          case "s" -> 1_000;
          default -> 60_000;
        };
    long millis = Math.round(Double.parseDouble(time.group(1)) * unit);
    if (millis < leastMillis) {
      throw bad(name, "at least " + leastMillis + "ms");
    }
    return Duration.ofMillis(millis);
  }

  boolean flag(String name) {
    return switch (text(name, "false").toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw bad(name, "true or false");
    };
  }

  /** An HTTP URL, without its trailing slash. */
  String url(String name, @Nullable String fallback) {
    String value = text(name, fallback);
    if (!value.matches("https?://[^\\s/]\\S*")) {
      throw bad(name, "a URL that starts with http:// or https://");
    }
    return value.endsWith("/") ? value.substring(0, value.length() - 1) : value;
  }

  private IllegalArgumentException bad(String name, String expected) {
    return new IllegalArgumentException(
        name + " must be " + expected + ", not \"" + values.get(name) + "\"");
  }
}
