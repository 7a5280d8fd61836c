package dev.lastcall.recordings;

import dev.lastcall.scenario.SetupException;

/** Refuses a recording or one of its options. */
final class BadRecording extends SetupException {

  BadRecording(String format, Object... values) {
    super(format.formatted(values));
  }
}
