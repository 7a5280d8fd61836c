package dev.lastcall.recordings;

import dev.lastcall.scenario.Effect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;

/**
 * Turns a series into the steps of a fault. Compression moves the steps and leaves their values.
 */
final class FaultCurve {
  // Each step is a call to the stub or the proxy, so closer ones are averaged.
  private static final double SHORTEST_STEP_SECONDS = 0.25;

  private FaultCurve() {}

  static Effect.Curve of(Recording recording, DoubleFunction<Effect> effect) {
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
}
