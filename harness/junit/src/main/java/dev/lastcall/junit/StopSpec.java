package dev.lastcall.junit;

import dev.lastcall.files.read.Pod;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Target;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How the target is told to stop. */
public final class StopSpec {
  static final class Draft {
    @Nullable String signal;
    @Nullable Duration grace;
    Stop.Restart restart = Stop.Restart.IF_HANDED_BACK;
    @Nullable Function<Target, Pod> pod;
    @Nullable Duration traffic;
    @Nullable String container;
    boolean limits = true;
  }

  private final @Nullable Duration at;
  private final Consumer<Draft> edits;

  StopSpec(@Nullable Duration at, Consumer<Draft> edits) {
    this.at = at;
    this.edits = edits;
  }

  /** A signal such as "INT" or "KILL", instead of the image's STOPSIGNAL or TERM. */
  public StopSpec signal(String name) {
    return with(draft -> draft.signal = name.toUpperCase(Locale.ROOT).replaceFirst("^SIG", ""));
  }

  /** The time from the beginning of termination to SIGKILL. */
  public StopSpec grace(Duration grace) {
    return with(draft -> draft.grace = grace);
  }

  /** Starts the target again on the same data, even if it handed nothing back. */
  public StopSpec restart() {
    return with(draft -> draft.restart = Stop.Restart.ALWAYS);
  }

  /** Never starts the target again, so work that it handed back is not checked. */
  public StopSpec withoutRestart() {
    return with(draft -> draft.restart = Stop.Restart.NEVER);
  }

  /** Terminates as the pod in this manifest would. What the scenario states wins over it. */
  public StopSpec kubernetes(String manifest) {
    return with(
        draft ->
            draft.pod =
                target -> Pod.read(UserPaths.of(manifest), draft.container, draft.limits, target));
  }

  /** Terminates as a pod with this hook would. */
  public StopSpec kubernetes(Stop.PreStop hook) {
    return with(draft -> draft.pod = target -> Pod.plain(target, hook));
  }

  /** Terminates as a pod with no hook would. */
  public StopSpec kubernetes() {
    return with(draft -> draft.pod = target -> Pod.plain(target, null));
  }

  /** Which of the manifest's containers is the target: "NAME" or "WORKLOAD/NAME". */
  public StopSpec container(String name) {
    return with(draft -> draft.container = name);
  }

  /** Leaves out the manifest's memory and CPU limits, which only a container can have. */
  public StopSpec withoutLimits() {
    return with(draft -> draft.limits = false);
  }

  /** How long tasks go on arriving after a pod's termination begins. */
  public StopSpec traffic(Duration length) {
    return with(draft -> draft.traffic = length);
  }

  Scenario addTo(Scenario scenario) {
    Draft draft = new Draft();
    edits.accept(draft);
    Key.of("stop")
        .require(
            draft.pod != null || (draft.traffic == null && draft.container == null && draft.limits),
            "traffic, container and withoutLimits apply only to kubernetes.");
    Pod pod =
        draft.pod == null ? Pod.plain(scenario.target(), null) : draft.pod.apply(scenario.target());
    Duration traffic = Objects.requireNonNullElse(draft.traffic, pod.traffic());
    return scenario
        .withTarget(pod.target())
        .withStop(
            new Stop(
                at,
                draft.signal == null ? pod.signal() : draft.signal,
                Objects.requireNonNullElse(draft.grace, pod.grace()),
                draft.restart,
                draft.pod == null
                    ? null
                    : new Stop.Kubernetes(pod.preStop(), traffic, pod.leftOut())));
  }

  private StopSpec with(Consumer<Draft> edit) {
    return new StopSpec(at, edits.andThen(edit));
  }
}
