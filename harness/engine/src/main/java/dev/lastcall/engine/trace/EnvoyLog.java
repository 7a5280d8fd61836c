package dev.lastcall.engine.trace;

import org.jspecify.annotations.Nullable;

/** Envoy's default log: {@code [arrival] "request" status ...}. A status of 0 is a request too. */
final class EnvoyLog implements LogFormat {
  @Override
  public @Nullable Entry parse(String line) {
    return line.startsWith("[") ? LogFormat.bracketed(line) : null;
  }
}
