package dev.lastcall.recordings;

import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Limits;
import dev.lastcall.scenario.Phase;
import java.time.Duration;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.RandomAccess;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/** Scales and compresses a recording into a load phase, or into a fault's curve. */
public final class Playback {
  private static final long MAX_REQUESTS = Limits.TASKS;
  private static final long MAX_SECONDS = Limits.TIME.toSeconds();

  // Each step is a call to the stub or the proxy, so closer ones are averaged.
  private static final double SHORTEST_STEP_SECONDS = 0.25;

  private Playback() {}

  public static Phase.Replay phase(Recording recording, long seed) {
    double scale = recording.factor("scale");
    double speed = recording.factor("speed");
    double[] values = recording.values();
    double total = Arrays.stream(values).sum();
    if (total * (recording.exact() ? Math.max(1, scale) : scale) > MAX_REQUESTS
        || values.length / speed > (double) MAX_SECONDS) {
      throw new BadRecording(
          "%s: %s requests over %s s are past a replay's limits of 5,000,000 requests and 24 hours."
              + " Choose a shorter window with %s and --to",
          recording.name(), Math.round(total), values.length, Options.flag("from"));
    }
    SplittableRandom random = new SplittableRandom(seed);
    long[] times =
        recording.exact()
            ? copied(recording.arrivals(), scale, random)
            : spread(whole(values, scale), random);
    if (times.length == 0) {
      throw new BadRecording(
          "%s: no request is left to replay. Choose another window, or a larger scale",
          recording.name());
    }
    Arrays.setAll(times, i -> (long) (times[i] / speed));
    Arrays.sort(times);
    Duration length = Duration.ofMillis((long) Math.ceil(values.length * 1000.0 / speed));
    return new Phase.Replay(
        recording.source(), new Longs(times), length, played(values, speed), scale, speed);
  }

  /** A series as the steps of a fault. Compression moves the steps and leaves their values. */
  public static Effect.Curve curve(Recording recording, DoubleFunction<Effect> effect) {
    double speed = recording.factor("speed");
    double scale = recording.factor("scale");
    double[] values = recording.values();
    int width = (int) Math.ceil(speed * SHORTEST_STEP_SECONDS);
    List<Effect.Curve.Step> steps = new ArrayList<>();
    for (int second = 0; second < values.length; second += width) {
      double mean =
          Arrays.stream(values, second, Math.min(values.length, second + width))
              .average()
              .orElseThrow();
      Effect now = effect.apply(mean * scale);
      if (steps.isEmpty() || !steps.get(steps.size() - 1).effect().equals(now)) {
        steps.add(
            new Effect.Curve.Step(Duration.ofMillis(Math.round(second * 1000.0 / speed)), now));
      }
    }
    return new Effect.Curve(recording.source(), List.copyOf(steps));
  }

  static Phase.Replay scaled(Phase.Replay replay, double factor, long seed) {
    if (replay.arrivals().size() * factor > MAX_REQUESTS) {
      throw new BadRecording("At this scale the replay is past the limit of 5,000,000 requests.");
    }
    long[] recorded = replay.arrivals().stream().mapToLong(time -> time).toArray();
    long[] times = copied(recorded, factor, new SplittableRandom(seed));
    Arrays.setAll(times, i -> Math.min(times[i], replay.length().toNanos() / 1000 - 1));
    return new Phase.Replay(
        replay.source(),
        new Longs(times),
        replay.length(),
        replay.recorded(),
        replay.scale() * factor,
        replay.speed());
  }

  /** Rounds the running total and not each second, so that 0.4 a second is not nothing. */
  static long[] whole(double[] values, double scale) {
    long[] counts = new long[values.length];
    double owed = 0;
    for (int i = 0; i < values.length; i++) {
      owed += values[i] * scale;
      // The nudge keeps a half on one side, however the file spelled the number.
      counts[i] = Math.max(0, Math.round(owed + 1e-6));
      owed -= (double) counts[i];
    }
    return counts;
  }

  private static long[] spread(long[] counts, SplittableRandom random) {
    return IntStream.range(0, counts.length)
        .boxed()
        .flatMapToLong(
            second ->
                random.longs(counts[second], second * Times.SECOND, (second + 1) * Times.SECOND))
        .toArray();
  }

  /** Thins evenly, or adds copies between a request and the next, within its second. */
  private static long[] copied(long[] times, double scale, SplittableRandom random) {
    long[] scaled = new long[(int) Math.round(times.length * scale)];
    int filled = 0;
    for (int i = 0; i < times.length; i++) {
      long endOfSecond = (times[i] / Times.SECOND + 1) * Times.SECOND;
      long room =
          Math.min(i + 1 < times.length ? times[i + 1] : endOfSecond, endOfSecond) - times[i];
      for (int copy = 0; filled < Math.round((i + 1) * scale); copy++) {
        scaled[filled++] = times[i] + (copy == 0 || room == 0 ? 0 : random.nextLong(room));
      }
    }
    Arrays.sort(scaled);
    return scaled;
  }

  /** The recorded requests in the stretch that each second of the phase plays. */
  private static List<Double> played(double[] values, double speed) {
    List<Double> played = new ArrayList<>();
    for (int second = 0; second * speed < values.length; second++) {
      double from = second * speed;
      double to = Math.min(values.length, from + speed);
      double sum = 0;
      for (int i = (int) from; i < to; i++) {
        sum += values[i] * (Math.min(to, i + 1) - Math.max(from, i));
      }
      played.add(sum);
    }
    return List.copyOf(played);
  }

  /** A list without a box for each of a million times. */
  private static final class Longs extends AbstractList<Long> implements RandomAccess {
    private final long[] values;

    Longs(long[] values) {
      this.values = values;
    }

    @Override
    public Long get(int index) {
      return values[index];
    }

    @Override
    public int size() {
      return values.length;
    }
  }
}
