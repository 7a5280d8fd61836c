package dev.lastcall.scenario;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the target is told to stop.
 *
 * @param at null for as soon as the target is saturated. With an aim, tasks that are due from then
 *     on can be held, and null is the middle of the load
 * @param signal a name without "SIG"
 * @param aim null unless it comes while a task is held
 */
public record Stop(
    @FileKey("When termination begins, from the start of the load.") @Nullable Duration at,
    @FileKey(value = "Default: the image's STOPSIGNAL, else TERM.", as = KeyType.SIGNAL)
        @Nullable String signal,
    @FileKey(
            value = "From the beginning of termination to SIGKILL.",
            as = KeyType.LENGTH,
            or = "30s")
        Duration grace,
    @FileKey(
            value =
                "Start the target again on the same data. Default: if handed-back work is left.",
            as = KeyType.RESTART,
            or = "")
        Restart restart,
    @FileKey("The settings of a pod's termination.") @Nullable Kubernetes kubernetes,
    @FileKey("Replace each replica in turn, and not only stop one.") @Nullable Rollout rollout,
    @Nullable Aim aim)
    implements Editable<Stop> {

  /** The default of {@code grace}. */
  public static final Duration DEFAULT_GRACE = Records.blank(Stop.class).grace();

  /** A copy that begins at this time, whatever the tasks are doing. */
  public Stop withAt(Duration at) {
    return with(Stop::at, at).with(Stop::aim, null);
  }

  /** When the target is started again after its exit. */
  public enum Restart {
    /** Only if handed-back work is left. The default. */
    IF_HANDED_BACK,
    /** Even if it handed nothing back. */
    ALWAYS,
    /** Work that it handed back is then not checked. */
    NEVER
  }

  /**
   * A pod's termination.
   *
   * @param traffic how long tasks go on arriving after termination begins
   * @param leftOut short phrases, which never hold a manifest's values
   */
  public record Kubernetes(
      @FileKey("Runs before the signal, inside the grace.") @Nullable PreStop preStop,
      Duration traffic,
      @FileKey(value = "What a manifest said that was not applied. It is not checked.", or = "")
          List<String> leftOut)
      implements Editable<Kubernetes> {
    /** However long preStop took, the kubelet allows this long after the signal. */
    public static final Duration LEAST_AFTER_SIGNAL = Duration.ofSeconds(2);

    public Kubernetes {
      leftOut = List.copyOf(leftOut);
    }
  }

  /** A container's {@code preStop} hook. */
  public sealed interface PreStop
      permits PreStop.Sleep, PreStop.Exec, PreStop.HttpGet, PreStop.Failing {
    /** Waits. */
    record Sleep(@FileKey(name = "sleep", value = "Waits this long.") Duration length)
        implements PreStop {}

    /** Runs a command. */
    record Exec(
        @FileKey(name = "exec", value = "Runs a command beside the target.", as = KeyType.WORD)
            List<String> command)
        implements PreStop {}

    /** Calls the target, on its readiness port or else on its main port. */
    @FileKey("Calls the target.")
    record HttpGet(
        @FileKey(value = "The path to call.", as = KeyType.FIXED_PATH) String path,
        @FileKey(name = "port", value = "The port to call.", as = KeyType.WHICH_PORT, or = "main")
            boolean onReadyPort,
        @FileKey("Request headers.") Map<String, String> headers)
        implements PreStop {}

    /** A hook that the kubelet could not run. */
    record Failing(
        @FileKey(name = "failing", value = "A hook that fails at once, and why.") String why)
        implements PreStop {}
  }
}
