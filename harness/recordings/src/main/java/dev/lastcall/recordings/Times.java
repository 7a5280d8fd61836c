package dev.lastcall.recordings;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads one file's times, in file order, as microseconds since 1970 or since an unnamed start. */
final class Times {
  static final long NONE = Long.MIN_VALUE;
  static final long SECOND = 1_000_000;
  private static final long DAY = 86_400 * SECOND;
  private static final int SPREADSHEET_1970 = 25_569;

  /** What the times are tied to. */
  enum Anchor {
    /** Only to each other. */
    NOTHING,
    /** To a wall clock on an unknown day. */
    TIME_OF_DAY,
    /** To a wall clock in an unknown zone. */
    LOCAL,
    INSTANT
  }

  private final @Nullable ZoneId zone;
  private final ClockChange clockChange = new ClockChange();
  private final Set<String> unknownZones = new TreeSet<>();
  private @Nullable ZoneOffset ownOffset;
  private Anchor anchor = Anchor.NOTHING;
  private boolean dayFirst;
  private double offsetUnit;
  private boolean minutesOnly = true;
  private String lastText = "";
  private long last = NONE;

  Times(Options options) {
    zone = options.zone();
    dayFirst = options.word("dates").equals("day-first");
  }

  private Times(Times other) {
    zone = other.zone;
    dayFirst = other.dayFirst;
    offsetUnit = other.offsetUnit;
  }

  /** A reader with the same settings, for a look ahead that must leave this one as it is. */
  Times copy() {
    return new Times(this);
  }

  void readDayFirst(boolean dayFirst) {
    this.dayFirst = dayFirst;
  }

  /** Makes small numbers offsets from the start, in units of so many seconds. */
  void readOffsets(double unit) {
    offsetUnit = unit;
  }

  /** The time, or {@link #NONE} if the text holds none. */
  long read(String text) {
    if (last != NONE && text.equals(lastText)) {
      return last;
    }
    Timestamp stamp = Timestamp.parse(text);
    long time = stamp == null ? number(text) : written(stamp);
    if (time != NONE) {
      minutesOnly &= stamp != null && !stamp.hasSeconds();
      last = time;
      lastText = text;
    }
    return time;
  }

  /** Refuses the file if its clock seems to have been moved and no zone says so. */
  void finish(Notes notes) {
    clockChange.check();
    if (!unknownZones.isEmpty()) {
      String remedy = "a zone such as Europe/London with " + Options.flag("zone");
      if (unknownZones.size() > 1 || ownOffset != null) {
        throw new BadRecording(
            "its times are in several zones, and the offset of %s is unknown. Give %s",
            Options.list(unknownZones), remedy);
      }
      notes.add(
          "The offset of %s is unknown, so the times are read as written. To place them, give %s.",
          Options.list(unknownZones), remedy);
    }
  }

  Anchor anchor() {
    return anchor;
  }

  boolean minutesOnly() {
    return minutesOnly && last != NONE;
  }

  boolean dayFirst() {
    return dayFirst;
  }

  /** The zone in which the user writes and reads this recording's times. */
  ZoneId shownZone() {
    if (anchor == Anchor.TIME_OF_DAY) {
      return ZoneOffset.UTC;
    }
    return zone != null ? zone : ownOffset != null ? ownOffset : ZoneOffset.UTC;
  }

  static long micros(Instant instant) {
    return instant.getEpochSecond() * SECOND + instant.getNano() / 1000;
  }

  private long written(Timestamp stamp) {
    if (stamp.date().isEmpty()) {
      anchor = Anchor.TIME_OF_DAY;
      long time = stamp.time().toNanoOfDay() / 1000;
      return last == NONE ? time : time + Math.round((last - time) / (double) DAY) * DAY;
    }
    LocalDate day = stamp.day(dayFirst);
    if (day == null) {
      return NONE;
    }
    ZoneOffset offset = stamp.offset();
    if (offset == null) {
      if (zone == null && !stamp.zoneName().isEmpty()) {
        unknownZones.add(stamp.zoneName());
      }
      return local(day.atTime(stamp.time()));
    }
    anchor = Anchor.INSTANT;
    ownOffset = ownOffset == null ? offset : ownOffset;
    return micros(day.atTime(stamp.time()).toInstant(offset));
  }

  private long local(LocalDateTime time) {
    if (zone == null) {
      anchor = Anchor.LOCAL;
      clockChange.see(time);
      return micros(time.toInstant(ZoneOffset.UTC));
    }
    anchor = Anchor.INSTANT;
    ZonedDateTime zoned = time.atZone(zone);
    return nearer(micros(zoned.toInstant()), micros(zoned.withLaterOffsetAtOverlap().toInstant()));
  }

  /** Of two readings, the one that follows on from the row before. */
  private long nearer(long first, long second) {
    return last == NONE || Math.abs(first - last) < Math.abs(second - last) ? first : second;
  }

  private long number(String text) {
    CellNumber amount = CellNumber.parse(text);
    if (amount == null || amount.missing() || amount.unit() != null) {
      return NONE;
    }
    double value = Double.isNaN(amount.point()) ? amount.comma() : amount.point();
    if (offsetUnit > 0 && value < 1e9) {
      long time = Math.round(value * offsetUnit * SECOND);
      long other = Math.round(amount.comma() * offsetUnit * SECOND);
      return amount.ambiguous() ? nearer(Math.min(time, other), Math.max(time, other)) : time;
    }
    if (isSpreadsheetDate(value)) {
      long millis = Math.round((value - SPREADSHEET_1970) * 86_400_000);
      return local(LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneOffset.UTC));
    }
    long time = epoch(value);
    anchor = time == NONE ? anchor : Anchor.INSTANT;
    return time;
  }

  /** Days since 1900, from the year 2000 to 2099. */
  static boolean isSpreadsheetDate(double value) {
    return value >= 36_526 && value < 73_051;
  }

  /** Seconds, milliseconds, microseconds or nanoseconds since 1970, told apart by their size. */
  static long epoch(double value) {
    for (double perSecond = 1; perSecond <= 1e9; perSecond *= 1000) {
      if (value / perSecond >= 6e8 && value / perSecond < 5e9) {
        return Math.round(value * (SECOND / perSecond));
      }
    }
    return NONE;
  }
}
