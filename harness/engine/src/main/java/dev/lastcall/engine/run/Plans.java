package dev.lastcall.engine.run;

import static dev.lastcall.history.Micros.micros;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.load.Arrivals;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Provenance;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Describes a scenario for its history. */
final class Plans {
  private Plans() {}

  static Plan of(Scenario scenario, String signal) {
    Stop stop = scenario.stop();
    return new Plan(
        scenario.name(),
        scenario.workloads().stream().map(Plans::load).toList(),
        scenario.length(),
        stop == null
            ? null
            : new Plan.Ending(
                stop.at(),
                signal,
                stop.grace(),
                stop.restart(),
                stop.kubernetes() == null ? null : stop.kubernetes().traffic()),
        scenario.settle());
  }

  private static Plan.Load load(Workload workload) {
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
        workload.expect(),
        workload.outcomes().source() instanceof Outcomes.Response,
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
        hash(scenario),
        scenario.seed(),
        Repeat.command(scenario, runtime));
  }

  private static String artifact(Artifact artifact) {
    if (artifact instanceof Artifact.Jar jar) {
      return String.valueOf(jar.file().getFileName());
    }
    if (artifact instanceof Artifact.Dockerfile dockerfile) {
      return String.valueOf(dockerfile.file().getFileName());
    }
    return artifact instanceof Artifact.Image image
        ? image.name()
        : String.join(" ", ((Artifact.Command) artifact).words());
  }

  /**
   * The file's hash and the target's variables, which a caller can add to; else the model's text.
   */
  private static String hash(Scenario scenario) {
    try {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      Path file = scenario.file();
      if (file != null) {
        sha.update(Files.readAllBytes(file));
      }
      Object rest = file != null ? scenario.target().env() : scenario;
      return "sha256:" + HexFormat.of().formatHex(sha.digest(rest.toString().getBytes(UTF_8)));
    } catch (IOException | NoSuchAlgorithmException e) {
      throw new SetupException("Cannot hash the scenario: " + e, e);
    }
  }
}
