package dev.lastcall.engine.run;

import static dev.lastcall.history.Micros.micros;

import dev.lastcall.engine.load.Arrivals;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Provenance;
import dev.lastcall.history.Sight;
import dev.lastcall.report.figures.InWords;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.ComposeProject;
import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Rollout;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Target;
import dev.lastcall.scenario.Workload;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Describes a scenario for its history. */
final class Plans {
  static Plan of(Scenario scenario, String signal, IntFunction<Sight> sights) {
    List<Workload> workloads = scenario.workloads();
    return new Plan(
        scenario.name(),
        IntStream.range(0, workloads.size())
            .mapToObj(w -> load(workloads.get(w), sights.apply(w)))
            .toList(),
        scenario.length(),
        scenario.stop() == null ? null : ending(scenario.stop(), signal),
        scenario.settle(),
        scenario.target().compose().map(project -> unseen(project, scenario)).orElse(List.of()),
        scenario.replicated() ? replicas(scenario) : null,
        description(scenario, signal));
  }

  private static Plan.Description description(Scenario scenario, String signal) {
    Stop stop = scenario.stop();
    return new Plan.Description(
        InWords.load(scenario),
        InWords.faults(scenario),
        InWords.stop(stop == null ? scenario : scenario.withStop(stop.with(Stop::signal, signal))));
  }

  private static Plan.Replicas replicas(Scenario scenario) {
    Rollout rollout = scenario.rollout();
    if (rollout == null) {
      return new Plan.Replicas(scenario.replicas(), null);
    }
    Target next = rollout.applyTo(scenario.target());
    String version = next.equals(scenario.target()) ? null : artifact(next.artifact());
    return new Plan.Replicas(
        scenario.replicas(),
        new Plan.Rollout(rollout.mostExtra(), rollout.mostUnavailable(), version));
  }

  private static List<String> unseen(ComposeProject project, Scenario scenario) {
    List<String> unseen = new ArrayList<>();
    if (!project.leftOut().isEmpty()) {
      unseen.add("not applied: " + String.join("; ", project.leftOut()));
    }
    for (String harmed : scenario.faults().stream().map(Fault::target).distinct().toList()) {
      List<String> callers =
          project
              .otherCallers(harmed)
              .filter(it -> it.equals(scenario.dependencies().get(it.name())))
              .map(ComposeService::name)
              .toList();
      if (!callers.isEmpty()) {
        unseen.add(
            "whether a fault on %s met the tasks, or only what %s does by itself. To see, list under target.compose.without what the target does not need"
                .formatted(harmed, String.join(" or ", callers)));
      }
    }
    return unseen;
  }

  static Plan.Ending ending(Stop stop, String signal) {
    Stop.Kubernetes pod = stop.kubernetes();
    return new Plan.Ending(
        stop.at(),
        signal,
        stop.grace(),
        stop.restart(),
        pod == null ? null : pod.traffic(),
        pod == null ? List.of() : pod.leftOut());
  }

  private static Plan.Load load(Workload workload, Sight sight) {
    List<Plan.Replayed> replays = new ArrayList<>();
    long at = 0;
    for (Phase phase : workload.load()) {
      if (phase instanceof Phase.Replay replay) {
        replays.add(
            new Plan.Replayed(
                replay.source(), at, replay.recorded(), replay.scale(), replay.speed()));
      }
      at += micros(phase.length());
    }
    return new Plan.Load(
        workload.name(),
        workload.submit().carrier(),
        workload.expect(),
        sight,
        Arrivals.floodEnd(workload.load()),
        replays);
  }

  static Provenance provenance(Scenario scenario, String runtime, Instant started, String digest) {
    return new Provenance(
        Version.current(),
        runtime,
        started.toString(),
        artifact(scenario.target().artifact()),
        digest,
        ScenarioHash.of(scenario),
        scenario.seed(),
        Repeat.command(scenario, runtime),
        Builds.of(scenario));
  }

  private static String artifact(Artifact artifact) {
    if (artifact instanceof Artifact.Jar jar) {
      return String.valueOf(jar.file().getFileName());
    }
    if (artifact instanceof Artifact.Distribution distribution) {
      return String.valueOf(distribution.path().getFileName());
    }
    if (artifact instanceof Artifact.Compose compose) {
      return compose.service() + " in " + compose.file().get(0).getFileName();
    }
    if (artifact instanceof Artifact.Dockerfile dockerfile) {
      return String.valueOf(dockerfile.file().getFileName());
    }
    return artifact instanceof Artifact.Image image
        ? image.name()
        : String.join(" ", ((Artifact.Command) artifact).words());
  }
}
