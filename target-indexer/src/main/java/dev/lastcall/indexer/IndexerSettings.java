package dev.lastcall.indexer;

import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The service's settings, which come from environment variables. A bad one is refused by name. */
public record IndexerSettings(Map<String, String> environment) {
  private static final Pattern TIME = Pattern.compile("(\\d{1,6})(ms|s|m)");

  /** The three waits of a shutdown. Their sum must fit in the grace. */
  public record StopWindows(Duration drain, Duration interrupt, Duration close) {}

  public int workers() {
    return number("WORKERS", 4, 1, 10_000);
  }

  /** How many tasks may wait for a worker. */
  public int queue() {
    return number("QUEUE", 100, 1, 65_535);
  }

  public StopWindows windows() {
    return new StopWindows(
        time("DRAIN_WINDOW", "20s"), time("INTERRUPT_WINDOW", "2s"), time("CLOSE_WINDOW", "3s"));
  }

  /** The topic or queue that brings the tasks. */
  String source() {
    return text("SOURCE", "documents");
  }

  /** The topic or queue that is told each outcome, if there is one. */
  @Nullable String results() {
    String name = text("RESULTS", "");
    return name.isEmpty() ? null : name;
  }

  URI indexUrl() {
    String url = required("INDEX_URL");
    if (!url.matches("https?://[^\\s/]\\S*")) {
      throw bad("INDEX_URL", "a URL that starts with http:// or https://");
    }
    return URI.create(url);
  }

  String required(String name) {
    String value = text(name, "");
    if (value.isEmpty()) {
      throw new IllegalArgumentException(name + " is not set");
    }
    return value;
  }

  String text(String name, String fallback) {
    String value = environment.getOrDefault(name, "").strip();
    return value.isEmpty() ? fallback : value;
  }

  int number(String name, int fallback, int least, int most) {
    String value = text(name, Integer.toString(fallback));
    int number = value.matches("\\d{1,9}") ? Integer.parseInt(value) : -1;
    if (number < least || number > most) {
      throw bad(name, "a whole number from " + least + " to " + most);
    }
    return number;
  }

  Duration time(String name, String fallback) {
    Matcher time = TIME.matcher(text(name, fallback));
    long count = time.matches() ? Long.parseLong(time.group(1)) : 0;
    if (count == 0) {
      throw bad(name, "a time above zero, such as 500ms or 2s");
    }
    return switch (time.group(2)) {
      case "ms" -> Duration.ofMillis(count);
      case "s" -> Duration.ofSeconds(count);
      default -> Duration.ofMinutes(count);
    };
  }

  IllegalArgumentException bad(String name, String expected) {
    return new IllegalArgumentException(
        name + " must be " + expected + ", not \"" + environment.get(name) + "\"");
  }
}
