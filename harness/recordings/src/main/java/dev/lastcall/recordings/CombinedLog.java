package dev.lastcall.recordings;

import org.jspecify.annotations.Nullable;

/** The common and combined logs of nginx and Apache: {@code host - user [time] "request" ...}. */
final class CombinedLog implements LogFormat {
  @Override
  public @Nullable Line parse(String line) {
    return LogFormat.bracketed(line);
  }
}
