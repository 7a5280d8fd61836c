package dev.lastcall.recordings;

import dev.lastcall.recordings.Times.Anchor;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * A window of an access log, a dashboard export or a table of events, as a value for each second.
 * The file is streamed, so memory follows the time span and not the file's size. The options are
 * {@link ReplayKeys#KEYS}; a bad option or file gives a {@link SetupException}.
 */
public final class Recording {
  private final FileScan scan;
  private final RecordedValues content;
  private final Window window;
  private final Notes notes = new Notes();
  private final double[] values;

  private Recording(FileScan scan, RecordedValues content, Window window) {
    this.scan = scan;
    this.content = content;
    this.window = window;
    scan.unreadable.explain(notes);
    scan.notes.all().forEach(notes::add);
    values = content.perSecond(window, notes);
  }

  /** Reads the requests that a file records. */
  public static Recording read(Path file, Map<String, String> options) {
    return read(file, options, Measure.REQUESTS);
  }

  public static Recording read(Path file, Map<String, String> options, Measure measure) {
    FileScan scan = new FileScan(file, new Options(options), measure, time -> {});
    RecordedValues content = naming(file, scan::run);
    return naming(
        file, () -> new Recording(scan, content, content.whole().chosen(scan.options, scan.times)));
  }

  /** Reads another file for the same stretch of time. Its ends hold where it is a little short. */
  public Recording beside(Path file, Map<String, String> options, Measure measure) {
    FileScan other = new FileScan(file, new Options(options), measure, time -> {});
    return naming(file, () -> linedUp(other, other.run()));
  }

  /** The seconds from one up to another, counted from this window's start. */
  public Recording cut(int from, int to) {
    Window part = new Window(window.from() + from, window.from() + to);
    return naming(scan.file, () -> new Recording(scan, content, part));
  }

  /** The file's name, without its folder. */
  public String name() {
    return String.valueOf(scan.file.getFileName());
  }

  /** The window in words, such as "from 2026-03-01 12:00:00 to 2026-03-01 12:05:00". */
  public String span() {
    return window.describe(scan.times);
  }

  /** The second of this window that an option's text means; it is written like {@code from}. */
  public long secondOf(String option, String text) {
    return content.whole().find(option, text.strip(), scan.times) - window.from();
  }

  /** Gaps, skipped lines and what was taken for granted. */
  public List<String> notes() {
    return notes.all();
  }

  /** The value in each second, in the unit of its {@link Measure}. */
  public double[] values() {
    return values.clone();
  }

  /** Whole requests in each second. Fractions carry over, so the total stays right. */
  public long[] counts() {
    return Playback.whole(values, 1);
  }

  /** Whether the file gives each request's time more finely than its second. */
  public boolean exact() {
    return scan.tally.exact();
  }

  /**
   * Each request's time in ascending microseconds from the window's start. Reads the file again.
   */
  public long[] arrivals() {
    LongStream.Builder times = LongStream.builder();
    long from = window.from() * Times.SECOND;
    long to = window.to() * Times.SECOND;
    LongConsumer keep =
        time -> {
          if (time >= from && time < to) {
            times.add(time - from);
          }
        };
    naming(scan.file, new FileScan(scan.file, scan.options, scan.measure, keep)::run);
    long[] arrivals = times.build().toArray();
    Arrays.sort(arrivals);
    return arrivals;
  }

  /** The option {@code scale} or {@code speed}, which is 1 if it is not given. */
  public double factor(String key) {
    return scan.options.factor(key);
  }

  /** The name that reports show, with what was patched over. */
  String source() {
    List<String> flaws = new ArrayList<>();
    if (notes.gaps() > 0) {
      flaws.add(
          Words.count(notes.gaps(), "gap")
              + (scan.options.word("gaps").equals("zero") ? " read as zero" : " bridged"));
    }
    if (scan.unreadable.count() > 0) {
      flaws.add(Words.count(scan.unreadable.count(), "unreadable line") + " skipped");
    }
    return name() + (flaws.isEmpty() ? "" : " (" + String.join(", ", flaws) + ")");
  }

  private Recording linedUp(FileScan other, RecordedValues found) {
    Anchor mine = scan.times.anchor();
    Anchor theirs = other.times.anchor();
    boolean differ = mine != theirs && mine != Anchor.NOTHING && theirs != Anchor.NOTHING;
    if (differ && (mine == Anchor.TIME_OF_DAY || theirs == Anchor.TIME_OF_DAY)) {
      throw new BadRecording(
          "only one of it and %s has dates, so they cannot be lined up. Export both with dates",
          name());
    }
    if (differ) {
      throw new BadRecording(
          "only one of it and %s has times with a zone, so they cannot be lined up. Give the"
              + " other's with %s",
          name(), Options.flag("zone"));
    }
    Window whole = found.whole();
    long shift = mine == theirs ? 0 : whole.from() - content.whole().from();
    Window same = new Window(window.from() + shift, window.to() + shift);
    if (Math.min(same.to(), whole.to()) <= Math.max(same.from(), whole.from())) {
      throw new BadRecording(
          "it runs %s, but the load runs %s. Check %s, or give it a window of its own",
          whole.describe(other.times), span(), Options.flag("zone"));
    }
    return new Recording(other, found, same).holdEnds();
  }

  private Recording holdEnds() {
    int first = (int) Math.max(0, content.whole().from() - window.from());
    int end = (int) Math.min(values.length, content.whole().to() - window.from());
    if (first > 0 || end < values.length) {
      notes.gap(
          "It covers only seconds %s to %s of the load; its first and last values fill the gap."
              .formatted(first, end));
      Arrays.fill(values, 0, first, values[first]);
      Arrays.fill(values, end, values.length, values[end - 1]);
    }
    return this;
  }

  private static <T> T naming(Path file, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (SetupException e) {
      throw new SetupException(file + ": " + e.getMessage(), e);
    }
  }
}
