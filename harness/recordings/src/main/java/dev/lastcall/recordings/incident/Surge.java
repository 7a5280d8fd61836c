package dev.lastcall.recordings.incident;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The stretch of a recording in which the load is well above its usual level.
 *
 * @param start its first second
 * @param end the second after its last
 * @param calm the usual requests a second
 * @param peak the most requests a second, averaged over a few seconds
 */
public record Surge(int start, int end, double calm, double peak) {
  private static final int SMOOTHING = 5;
  private static final double LEAST_RISE = 1.5;

  /** The surge around the highest peak, if the load rises by half at all. */
  static Optional<Surge> find(double[] rates) {
    int width = Math.min(SMOOTHING, Math.max(1, rates.length / 4));
    double[] smooth =
        IntStream.rangeClosed(0, rates.length - width)
            .mapToDouble(i -> Arrays.stream(rates, i, i + width).sum() / width)
            .toArray();
    int around = highest(smooth, 0, smooth.length);
    double peak = smooth[around];
    Arrays.sort(smooth);
    // The median is the calm unless the surge fills most of the recording.
    double median = smooth[smooth.length / 2];
    double calm = peak >= LEAST_RISE * median ? median : smooth[smooth.length / 20];
    if (peak <= 0 || peak < LEAST_RISE * calm) {
      return Optional.empty();
    }
    int top = highest(rates, around, around + width);
    double level = calm + (peak - calm) / 5;
    return Optional.of(
        new Surge(reach(rates, top, -1, level), reach(rates, top, 1, level) + 1, calm, peak));
  }

  /** The whole of a recording whose load is level. */
  static Surge whole(double[] rates) {
    double mean = Arrays.stream(rates).average().orElseThrow();
    return new Surge(0, rates.length, mean, mean);
  }

  /** How many seconds of calm to keep on each side. */
  int margin() {
    return Math.min(60, Math.max(5, (end - start) / 4));
  }

  /** The same surge, counted from a later second. */
  Surge from(int second) {
    return new Surge(start - second, end - second, calm, peak);
  }

  /** Goes outward for as long as the load above the level outweighs the dips below it. */
  private static int reach(double[] rates, int top, int direction, double level) {
    int edge = top;
    double excess = 0;
    for (int i = top + direction; i >= 0 && i < rates.length; i += direction) {
      excess += rates[i] - level;
      if (excess > 0) {
        edge = i;
        excess = 0;
      }
    }
    return edge;
  }

  private static int highest(double[] values, int from, int to) {
    return IntStream.range(from, to).reduce((a, b) -> values[b] > values[a] ? b : a).orElseThrow();
  }
}
