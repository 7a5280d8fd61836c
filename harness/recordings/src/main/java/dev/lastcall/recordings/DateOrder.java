package dev.lastcall.recordings;

import java.time.LocalDate;

/** Works out from a file's own dates whether 01/02/2026 puts the day first. */
final class DateOrder {
  private String first = "";
  private boolean several;
  private long onlyDayFirst;
  private long onlyMonthFirst;

  void see(String text) {
    Timestamp stamp = Timestamp.parse(text);
    if (stamp != null && stamp.slashed()) {
      LocalDate dayFirst = stamp.day(true);
      LocalDate monthFirst = stamp.day(false);
      onlyDayFirst += dayFirst != null && monthFirst == null ? 1 : 0;
      onlyMonthFirst += dayFirst == null && monthFirst != null ? 1 : 0;
      first = first.isEmpty() ? stamp.date() : first;
      several |= !first.equals(stamp.date());
    }
  }

  /** Within one day the order changes no interval, so it need not be known. */
  boolean dayFirst() {
    if (several && (onlyDayFirst > 0) == (onlyMonthFirst > 0)) {
      throw new BadRecording(
          "dates such as %s may have the day or the month first. Choose day-first or month-first"
              + " with %s",
          first, Options.flag("dates"));
    }
    return onlyMonthFirst == 0;
  }
}
