package dev.lastcall.recordings;

import com.google.errorprone.annotations.FormatMethod;
import dev.lastcall.scenario.SetupException;

/** Refuses a recording or one of its options. */
final class BadRecording extends SetupException {

  @FormatMethod
  BadRecording(String format, Object... values) {
    super(format.formatted(values));
  }
}
