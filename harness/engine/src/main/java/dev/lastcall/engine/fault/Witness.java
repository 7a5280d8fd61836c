package dev.lastcall.engine.fault;

import dev.lastcall.history.AppliedFault;
import java.util.Map;

/** One source of evidence that a fault met traffic. One thread at a time calls it. */
public interface Witness {

  /** Does whatever is slow the first time, with no effect that the target could notice. */
  default void prepare() {}

  /** Called once the faults that start at zero are on, if there are any. */
  default void beforeLoad() {
    watch();
  }

  /** Called every few milliseconds while the run lasts. */
  default void watch() {}

  /** Called once, before the faults that are still on are lifted. */
  default void lastLook() {
    watch();
  }

  /** Called once, after every fault has been lifted. */
  default void conclude() {
    watch();
  }

  /** The most sessions that the target has had at once, if each says goodbye as it closes. */
  default Map<AppliedFault.Counter, Long> mostSessions() {
    return Map.of();
  }
}
