package dev.lastcall.junit;

import dev.lastcall.files.manifest.Pod;
import dev.lastcall.scenario.Aim;
import dev.lastcall.scenario.Editable;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Step;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Units;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How the target is told to stop. */
public final class StopSpec {
  static final class Draft {
    Stop stop = Records.blank(Stop.class);
    @Nullable Duration grace;

    @Nullable Function<Scenario, Pod> pod;
    @Nullable Duration traffic;
    @Nullable String container;
    boolean limits = true;
  }

  private final Consumer<Draft> edits;

  private StopSpec(Consumer<Draft> edits) {
    this.edits = edits;
  }

  static StopSpec at(@Nullable Duration time) {
    return new StopSpec(draft -> {}).with(Stop::at, time);
  }

  static StopSpec held(Step step, @Nullable Duration after) {
    return at(after).with(Stop::aim, new Aim(step, false));
  }

  /** How long the hold of an aimed stop may last once the stop has begun. */
  public StopSpec limit(Duration length) {
    return with(
        draft -> {
          Aim aim = draft.stop.aim();
          if (aim == null) {
            throw Key.of("stop", "when", "limit").broken("applies only to whenHeld.");
          }
          draft.stop = draft.stop.with(Stop::aim, aim.with(Aim::limit, length));
        });
  }

  /** A signal such as "INT" or "KILL", instead of the image's STOPSIGNAL or TERM. */
  public StopSpec signal(String name) {
    return with(Stop::signal, Units.signal(name));
  }

  /** The time from the beginning of termination to SIGKILL. */
  public StopSpec grace(Duration grace) {
    return with(Stop::grace, grace).with(draft -> draft.grace = grace);
  }

  /** Starts the target again on the same data, even if it handed nothing back. */
  public StopSpec restart() {
    return with(Stop::restart, Stop.Restart.ALWAYS);
  }

  /** Never starts the target again, so work that it handed back is not checked. */
  public StopSpec withoutRestart() {
    return with(Stop::restart, Stop.Restart.NEVER);
  }

  /** Replaces each replica in turn with one of the same version. */
  public StopSpec rollout() {
    return rollout(Scenarios.rolling());
  }

  /** Replaces each replica in turn, as in {@code rollout(rolling().to(jar("app-2.jar")))}. */
  public StopSpec rollout(RolloutSpec how) {
    return with(Stop::rollout, how.build());
  }

  /** Terminates as the pod in this manifest would. What the scenario states wins over it. */
  public StopSpec kubernetes(String manifest) {
    return with(
        draft ->
            draft.pod =
                scenario ->
                    Pod.read(UserPaths.of(manifest), draft.container, draft.limits, scenario));
  }

  /** Terminates as a pod with this hook would. */
  public StopSpec kubernetes(Stop.PreStop hook) {
    return plainPod(hook);
  }

  /** Terminates as a pod with no hook would. */
  public StopSpec kubernetes() {
    return plainPod(null);
  }

  /** Which of the manifest's containers is the target: "NAME" or "WORKLOAD/NAME". */
  public StopSpec container(String name) {
    return with(draft -> draft.container = name);
  }

  /** Leaves out the manifest's memory and CPU limits, which only a container can have. */
  public StopSpec withoutLimits() {
    return with(draft -> draft.limits = false);
  }

  /** How long tasks go on arriving after the termination of a pod or a replica begins. */
  public StopSpec traffic(Duration length) {
    return with(draft -> draft.traffic = length);
  }

  Scenario addTo(Scenario scenario) {
    Draft draft = new Draft();
    edits.accept(draft);
    Scenario stopped = scenario.withStop(draft.stop);
    Key.of("stop")
        .require(
            draft.pod != null || (draft.container == null && draft.limits),
            "container and withoutLimits apply only to kubernetes.");
    if (draft.pod == null && draft.traffic != null) {
      Key.of("stop", "traffic")
          .require(stopped.replicated(), "applies only to kubernetes, replicas or a rollout.");
      return kubernetes().addTo(scenario);
    }
    return draft.pod == null
        ? scenario.withStop(
            draft.grace != null
                ? draft.stop
                : draft.stop.with(Stop::grace, scenario.target().usualGrace()))
        : draft.pod.apply(stopped).addTo(scenario, draft.stop, draft.grace, draft.traffic);
  }

  private StopSpec plainPod(Stop.@Nullable PreStop hook) {
    Stop.Kubernetes ending =
        Records.blank(Stop.Kubernetes.class).with(Stop.Kubernetes::preStop, hook);
    return with(draft -> draft.pod = scenario -> Pod.plain(scenario, ending));
  }

  private <T> StopSpec with(Editable.Component<Stop, T> key, @Nullable T value) {
    return with(draft -> draft.stop = draft.stop.with(key, value));
  }

  private StopSpec with(Consumer<Draft> edit) {
    return new StopSpec(edits.andThen(edit));
  }
}
