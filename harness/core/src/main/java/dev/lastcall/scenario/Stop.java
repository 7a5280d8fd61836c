package dev.lastcall.scenario;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the target is told to stop.
 *
 * @param at when termination begins, or null for as soon as the target is saturated
 * @param signal a name without "SIG", or null for the image's STOPSIGNAL, else TERM
 * @param grace from the beginning of termination to SIGKILL
 * @param restart whether to start the target again on the same data
 */
public record Stop(
    @Nullable Duration at,
    @Nullable String signal,
    Duration grace,
    boolean restart,
    @Nullable Kubernetes kubernetes) {

  public static final Duration DEFAULT_GRACE = Duration.ofSeconds(30);

  public Stop withAt(Duration at) {
    return new Stop(at, signal, grace, restart, kubernetes);
  }

  public Stop withGrace(Duration grace) {
    return new Stop(at, signal, grace, restart, kubernetes);
  }

  /**
   * A pod's termination.
   *
   * @param preStop runs before the signal, inside the grace
   * @param traffic how long tasks go on arriving after termination begins
   */
  public record Kubernetes(@Nullable PreStop preStop, Duration traffic) {}

  /** A container's {@code preStop} hook. */
  public sealed interface PreStop {

    /** Waits. */
    record Sleep(Duration length) implements PreStop {}

    /** Runs a command beside the target. */
    record Exec(List<String> command) implements PreStop {}

    /** Calls the target, on its readiness port or else on its main port. */
    record HttpGet(String path, boolean onReadyPort, Map<String, String> headers)
        implements PreStop {}
  }
}
