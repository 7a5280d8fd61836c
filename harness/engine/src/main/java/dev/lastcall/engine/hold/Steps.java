package dev.lastcall.engine.hold;

import dev.lastcall.scenario.Step;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a calm run showed of a task.
 *
 * @param found the steps at which it can be held
 * @param leftOut what else it does or may do, and why that cannot be held
 * @param timeouts how soon it gives up on a dependency, for those where a hold could last that long
 */
public record Steps(List<Step> found, List<String> leftOut, Map<String, Duration> timeouts) {
  /** With no timeout known yet. */
  public Steps(List<Step> found, List<String> leftOut) {
    this(found, leftOut, new HashMap<>());
  }
}
