package dev.lastcall.recordings;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Requests counted by the second, in any order, in memory that follows the time span. */
final class RequestCounts implements RecordedValues {
  private static final int PAGE = 4096;
  private static final int MAX_PAGES = 100 * 86_400 / PAGE;
  private static final int LONG_SILENCE = 60;

  private final Map<Long, int[]> pages = new HashMap<>();
  private long first = Long.MAX_VALUE;
  private long last = Long.MIN_VALUE;

  private boolean exact;
  private int grain = 1;

  /** A request that is not kept still counts for the span, so a filter moves no second. */
  void add(long time, boolean keep) {
    long second = Math.floorDiv(time, Times.SECOND);
    first = Math.min(first, second);
    last = Math.max(last, second);
    if (keep) {

      exact |= time % Times.SECOND != 0;
      pages
          .computeIfAbsent(Math.floorDiv(second, PAGE), page -> new int[PAGE])[
          Math.floorMod(second, PAGE)]++;
      if (pages.size() > MAX_PAGES) {
        throw new BadRecording("its requests cover more than the limit of 100 days");
      }
    }
  }

  RecordedValues finish(Times times) {
    grain = times.minutesOnly() ? 60 : 1;
    first = times.anchor() == Times.Anchor.NOTHING && first < 3600 ? 0 : first;
    return this;
  }

  boolean isEmpty() {
    return pages.isEmpty();
  }

  /** Whether the times are finer than seconds. */
  boolean exact() {
    return exact;
  }

  @Override
  public Window whole() {
    return new Window(first, last + grain);
  }

  @Override
  public double[] perSecond(Window window, Notes notes) {
    double[] counts = new double[window.seconds()];
    int silent = 0;
    int longest = 0;
    int longestEnd = 0;
    for (int i = 0; i < counts.length; i++) {
      long second = Math.floorDiv(window.from() + i, grain) * grain;
      int[] page = pages.get(Math.floorDiv(second, PAGE));
      counts[i] = page == null ? 0 : page[Math.floorMod(second, PAGE)] / (double) grain;
      silent = counts[i] == 0 ? silent + 1 : 0;
      if (silent > longest) {
        longest = silent;
        longestEnd = i + 1;
      }
    }
    // A silence is in doubt once it is long, or where the usual rate would have filled it.
    double expected = Arrays.stream(counts).sum() / counts.length * longest;
    if (longest >= LONG_SILENCE || (longest >= 5 && expected >= 50)) {
      notes.add(
          "The longest gap between requests is %s s, from second %s. It counts as no load; check"
              + " that the recording is whole.",
          longest, longestEnd - longest);
    }
    if (grain > 1) {
      notes.add("The times have no seconds, so each minute's requests are spread over it.");
    }
    return counts;
  }
}
