package dev.lastcall.recordings;

import java.text.Normalizer;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a recording is read for. */
public enum Measure {
  /** Requests in each second. */
  REQUESTS(
      "rates (a second), per-minute, a unit such as req/5m or kreq/s, counts (in each interval),"
          + " total (a running total) or events (a request a row)"),
  /** A dependency's latency, in seconds. */
  LATENCY("seconds or milliseconds, or a unit such as us"),
  /** The share of a dependency's calls that fail, from 0 to 1. */
  SHARE("percent or fraction");

  private final String choices;

  Measure(String choices) {
    this.choices = choices;
  }

  /** What the {@code values} option takes, in words. */
  String choices() {
    return choices;
  }

  /** The unit that the {@code values} option names, or null if it is empty or a word for counts. */
  @Nullable Unit unit(String option) {
    String word = Options.fold(option);
    if (word.isEmpty()
        || (this == REQUESTS && Set.of("counts", "total", "events").contains(word))) {
      return null;
    }
    Unit unit =
        word.equals("rates")
            ? Unit.per(1)
            : UnitSuffix.unitOf(Normalizer.normalize(option, Normalizer.Form.NFKC));
    if (unit == null || unit.measure() != this) {
      throw Options.refusal("values", option, choices);
    }
    return unit;
  }
}
