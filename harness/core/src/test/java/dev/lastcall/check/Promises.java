package dev.lastcall.check;

import dev.lastcall.scenario.Expect;
import java.time.Duration;
import java.util.Set;

/** Expectations with one check on. Times are milliseconds. */
final class Promises {
  private Promises() {}

  static Expect capacity(int capacity) {
    return Expect.NOTHING.with(Expect::capacity, capacity);
  }

  static Expect rejections(Integer capacity, double max, Integer within) {
    return Expect.NOTHING
        .with(Expect::capacity, capacity)
        .with(Expect::rejections, new Expect.Rejections(max, ms(within)));
  }

  static Expect windows(Integer drain, Integer interrupt, String pool) {
    return Expect.NOTHING
        .with(Expect::drain, ms(drain))
        .with(Expect::interrupt, ms(interrupt))
        .with(Expect::pool, pool);
  }

  static Expect intake(int limit) {
    return Expect.NOTHING.with(Expect::intake, ms(limit));
  }

  static Expect recovery(int limit) {
    return Expect.NOTHING.with(Expect::recovery, ms(limit));
  }

  static Expect context(String header) {
    return Expect.NOTHING.with(Expect::context, header);
  }

  static Expect lenient(double errors, boolean duplicates) {
    return Expect.NOTHING
        .with(Expect::errors, new Expect.Errors(errors, Set.of()))
        .with(Expect::duplicates, duplicates);
  }

  static Duration ms(Integer millis) {
    return millis == null ? null : Duration.ofMillis(millis);
  }

  static Expect failed(double share, Integer drain) {
    return Expect.NOTHING.with(Expect::drain, ms(drain)).with(Expect::failed, share);
  }

  static Expect answers(double errors, Set<Integer> statuses, Double resets) {
    return Expect.NOTHING
        .with(Expect::errors, new Expect.Errors(errors, statuses))
        .with(Expect::resets, resets);
  }
}
