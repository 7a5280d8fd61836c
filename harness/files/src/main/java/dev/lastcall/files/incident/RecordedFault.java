package dev.lastcall.files.incident;

import dev.lastcall.recordings.Measure;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.SetupException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A second recording, of how a dependency fared.
 *
 * @param options as for any recording; its window and speed are the load's
 */
public record RecordedFault(
    String dependency, Measure measure, Path file, Map<String, String> options) {

  /**
   * The fault as a scenario spells it. A stub delays its replies; anything else is slow on the
   * network.
   */
  Map<String, Object> entry(Dependency found, Map<String, Object> replay) {
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put("at", "0s");
    entry.put("target", dependency);
    if (measure == Measure.LATENCY) {
      entry.put(found.injects(Effect.Delay.class) ? "delay" : "latency", replay);
    } else if (found.injects(Effect.Status.class)) {
      entry.put("status", "500");
      entry.put("share", replay);
    } else {
      throw new SetupException(
          "Errors can be replayed only on an http dependency, and \"%s\" is not one."
              .formatted(dependency));
    }
    return entry;
  }

  /** Whether it takes the place of one of the scenario's own faults. */
  boolean replaces(Fault fault) {
    Effect effect =
        fault.effect() instanceof Effect.Curve curve
            ? curve.steps().get(0).effect()
            : fault.effect();
    return fault.target().equals(dependency)
        && (measure == Measure.SHARE
            ? effect instanceof Effect.Status
            : effect instanceof Effect.Delay || effect instanceof Effect.Latency);
  }
}
