package dev.lastcall.files.read;

import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Target;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a Kubernetes manifest says about the target and its termination.
 *
 * @param target the scenario's target, with the manifest's values where it states none
 * @param signal the container's {@code lifecycle.stopSignal}, without "SIG"
 * @param traffic how long tasks go on arriving, unless the scenario says
 * @param leftOut what the manifest says that was not applied
 */
public record Pod(
    Target target,
    Duration grace,
    @Nullable String signal,
    Stop.@Nullable PreStop preStop,
    Duration traffic,
    List<String> leftOut) {

  /** How long tasks go on arriving after termination begins, unless the scenario says. */
  public static final Duration DEFAULT_TRAFFIC = Duration.ofSeconds(2);

  /**
   * Reads the target's container from a manifest.
   *
   * @param container "NAME" or "WORKLOAD/NAME"; if null, the only container, or the one with the
   *     target's image
   * @param limits whether to take the container's memory and CPU limits
   */
  public static Pod read(Path manifest, @Nullable String container, boolean limits, Target target) {
    return new ContainerReader(Manifest.container(manifest, container, target.artifact()), target)
        .pod(limits);
  }

  /** A pod with Kubernetes's defaults and this hook. */
  public static Pod plain(Target target, Stop.@Nullable PreStop preStop) {
    return new Pod(target, Stop.DEFAULT_GRACE, null, preStop, DEFAULT_TRAFFIC, List.of());
  }
}
