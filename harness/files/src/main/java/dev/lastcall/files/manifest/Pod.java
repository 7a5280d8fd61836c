package dev.lastcall.files.manifest;

import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Rollout;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Target;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a Kubernetes manifest says about the target and its termination.
 *
 * @param target the scenario's target, with the manifest's values where it states none
 * @param signal the container's {@code lifecycle.stopSignal}, without "SIG"
 * @param rollout the scenario's, with the manifest's values where it states none
 */
public record Pod(
    Target target,
    Duration grace,
    @Nullable String signal,
    Stop.Kubernetes ending,
    @Nullable Rollout rollout) {

  /** How long tasks go on arriving after termination begins, unless the scenario says. */
  public static final Duration DEFAULT_TRAFFIC = Duration.ofSeconds(2);

  /**
   * Reads the target's container from a manifest.
   *
   * @param container "NAME" or "WORKLOAD/NAME"; if null, the only container, or the one with the
   *     target's image
   * @param limits whether to take the container's memory and CPU limits
   */
  public static Pod read(
      Path manifest, @Nullable String container, boolean limits, Scenario scenario) {
    Target target = scenario.target();
    boolean grpc =
        scenario.workloads().stream().anyMatch(it -> it.submit().carrier() == Carrier.GRPC);
    return new ContainerReader(Manifest.container(manifest, container, target.artifact()), target)
        .pod(limits, grpc, scenario.rollout());
  }

  /** A pod that ends so, with Kubernetes's defaults for the rest. */
  public static Pod plain(Scenario scenario, Stop.Kubernetes ending) {
    return new Pod(
        scenario.target(),
        Stop.DEFAULT_GRACE,
        null,
        ending.with(Stop.Kubernetes::traffic, DEFAULT_TRAFFIC),
        scenario.rollout());
  }

  /** The scenario as this pod. The stop's signal wins, as do a grace and traffic that are given. */
  public Scenario addTo(
      Scenario scenario, Stop stop, @Nullable Duration ownGrace, @Nullable Duration traffic) {
    return scenario
        .withTarget(target)
        .withStop(
            stop.with(Stop::signal, stop.signal() == null ? signal : stop.signal())
                .with(Stop::rollout, rollout)
                .with(Stop::grace, ownGrace == null ? grace : ownGrace)
                .with(
                    Stop::kubernetes,
                    traffic == null ? ending : ending.with(Stop.Kubernetes::traffic, traffic)));
  }
}
