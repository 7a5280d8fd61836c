package dev.lastcall.recordings;

import java.time.Duration;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/**
 * Notices daylight saving in times with no zone: one jump of an hour, at night, among small steps.
 */
final class ClockChange {
  private @Nullable LocalDateTime last;
  private String suspect = "";
  private long small;
  private long large;

  void see(LocalDateTime time) {
    if (last != null) {
      long minutes = Duration.between(last, time).abs().toMinutes();
      if (minutes < 16) {
        small++;
      } else {
        large++;
      }
      boolean acrossTheHour =
          last.getMinute() >= 44
              ? time.getMinute() < 16
              : last.getMinute() < 16 && time.getMinute() >= 44;
      if (minutes >= 44
          && minutes <= 76
          && acrossTheHour
          && Math.min(time.getHour(), last.getHour()) <= 3) {
        suspect = "from " + last + " to " + time;
      }
    }
    last = time;
  }

  void check() {
    if (!suspect.isEmpty() && large <= 1 + small / 1000) {
      throw new BadRecording(
          "the time jumps %s, as it does when daylight saving repeats or skips an hour. Give the"
              + " recording's zone, such as Europe/Berlin, or UTC if the clock did not change, with"
              + " %s",
          suspect, Options.flag("zone"));
    }
  }
}
