package dev.lastcall.engine.trace;

import java.util.List;

/** What a recording is read for. */
public enum Measure {
  /** Requests in each second. */
  REQUESTS("rates", "per-minute", "counts", "total", "events"),
  /** A dependency's latency, in seconds. */
  LATENCY("seconds", "milliseconds"),
  /** The share of a dependency's calls that fail, from 0 to 1. */
  SHARE("percent", "fraction");

  private final String choices;

  Measure(String... choices) {
    this.choices = String.join(", ", choices);
  }

  /** The words that the {@code values} option takes. */
  List<String> choices() {
    return List.of(choices.split(", "));
  }
}
