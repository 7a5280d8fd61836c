package dev.lastcall.recordings;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A stretch of a recording, in whole seconds on its clock; {@code to} is not in it. */
record Window(long from, long to) {
  private static final long MAX_SECONDS = 31 * 86_400;
  private static final Pattern OFFSET =
      Pattern.compile("(?:(\\d{1,5}) ?h ?)?(?:(\\d{1,7}) ?m(?:in)? ?)?(?:(\\d{1,8}) ?s?)?");
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  /** The part of this window that the options choose. */
  Window chosen(Options options, Times times) {
    long start = options.has("from") ? find("from", options.text("from"), times) : from;
    long end = options.has("to") ? find("to", options.text("to"), times) : to;
    Window window = new Window(Math.max(start, from), Math.min(end, to));
    if (window.from >= window.to) {
      throw new BadRecording(
          "the window given by from and to is empty. The recording runs %s", describe(times));
    }
    if (window.to - window.from > MAX_SECONDS) {
      throw new BadRecording(
          "it runs %s, longer than the limit of 31 days. Choose a window with %s and --to",
          window.describe(times), Options.flag("from"));
    }
    return window;
  }

  int seconds() {
    return (int) (to - from);
  }

  /** The second meant by an offset from this window's start, a time of day or a full time. */
  long find(String key, String text, Times times) {
    Matcher offset = OFFSET.matcher(text);
    if (!text.isEmpty() && offset.matches()) {
      return from + part(offset, 1) * 3600 + part(offset, 2) * 60 + part(offset, 3);
    }
    if (text.matches("\\d{9,19}") && Times.epoch(Double.parseDouble(text)) != Times.NONE) {
      return Times.epoch(Double.parseDouble(text)) / Times.SECOND;
    }
    Timestamp stamp = Timestamp.parse(text);
    LocalDate day = stamp == null ? null : stamp.day(times.dayFirst());
    if (stamp == null || (day == null && !stamp.date().isEmpty())) {
      throw Options.refusal(key, text, "like 90s, 14m30s, 12:04:30 or 2026-03-01 12:04:30");
    }
    ZoneId zone = stamp.offset() != null ? stamp.offset() : times.shownZone();
    if (day != null) {
      return day.atTime(stamp.time()).atZone(zone).toEpochSecond();
    }
    LocalDate firstDay = LocalDate.ofInstant(Instant.ofEpochSecond(from), zone);
    long onFirstDay = firstDay.atTime(stamp.time()).atZone(zone).toEpochSecond();
    long onNextDay = firstDay.plusDays(1).atTime(stamp.time()).atZone(zone).toEpochSecond();
    if (onNextDay < to && (onFirstDay >= from || onNextDay + 86_400 < to)) {
      throw new BadRecording(
          "%s is %s, which comes on several days of the recording. Add the date", key, text);
    }
    return onFirstDay < from && onNextDay <= to ? onNextDay : onFirstDay;
  }

  String describe(Times times) {
    if (times.anchor() == Times.Anchor.NOTHING) {
      return "for " + (to - from) + " s";
    }
    String span = "from " + clock(from, times) + " to " + clock(to, times);
    String zone = times.shownZone().getId().replaceFirst("^Z$", "UTC");
    return times.anchor() == Times.Anchor.INSTANT ? span + " " + zone : span;
  }

  private static String clock(long second, Times times) {
    String full = CLOCK.format(Instant.ofEpochSecond(second).atZone(times.shownZone()));
    return times.anchor() == Times.Anchor.TIME_OF_DAY
        ? full.substring(full.indexOf(' ') + 1)
        : full;
  }

  private static long part(Matcher offset, int group) {
    return offset.group(group) == null ? 0 : Long.parseLong(offset.group(group));
  }
}
