package dev.lastcall.runtime.container;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** Maps the engine's wall clock, which in a virtual machine can be far off, onto the harness's. */
record EngineClock(Duration ahead) {
  private static final int READINGS = 3;

  static EngineClock of(DockerEngine engine) {
    return measure(
        () -> parse(engine.get("tell the time", engine.docker().infoCmd()).getSystemTime()));
  }

  /** Each reading was taken between its request and its reply, which bounds the difference. */
  static EngineClock measure(Supplier<Instant> engineTime) {
    Duration least = DockerEngine.FOREVER.multipliedBy(-100);
    Duration most = least.negated();
    for (int i = 0; i < READINGS; i++) {
      Instant asked = Instant.now();
      Instant reading = engineTime.get();
      least = Collections.max(List.of(least, Duration.between(Instant.now(), reading)));
      most = Collections.min(List.of(most, Duration.between(asked, reading)));
    }
    // An engine on this kernel shares the clock, and the middle would only add an error.
    boolean shared = least.compareTo(Duration.ZERO) <= 0 && !most.isNegative();
    return new EngineClock(shared ? Duration.ZERO : least.plus(most).dividedBy(2));
  }

  /** The reading of {@link System#nanoTime} at one of the engine's timestamps. */
  long nanoTime(String timestamp) {
    Instant then = parse(timestamp).minus(ahead);
    return System.nanoTime() - Duration.between(then, Instant.now()).toNanos();
  }

  private static Instant parse(String timestamp) {
    return OffsetDateTime.parse(timestamp).toInstant();
  }
}
