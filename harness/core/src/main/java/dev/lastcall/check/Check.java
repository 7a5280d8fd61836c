package dev.lastcall.check;

import dev.lastcall.verdict.NotChecked;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One promise, judged from a history alone. */
interface Check {

  /** Why this run could not have failed the check, if it promised nothing that would. */
  default Optional<String> off() {
    return Optional.empty();
  }

  Result judge();

  /** The reason for a check that is off because a key is not set. */
  static Optional<String> unless(@Nullable Object promise, String key) {
    return promise == null ? Optional.of(key + NotChecked.NOT_SET) : Optional.empty();
  }

  /** How many of a total a share allows. */
  static long shareOf(double share, long total) {
    return (long) Math.floor(share * total + 1e-9);
  }
}
