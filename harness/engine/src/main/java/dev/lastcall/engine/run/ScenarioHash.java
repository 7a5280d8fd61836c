package dev.lastcall.engine.run;

import dev.lastcall.engine.runtime.Digest;
import dev.lastcall.scenario.ComposeProject;
import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.DeclaredKey;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.Rollout;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Target;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Names a scenario by its content, with all that it takes from other files. */
public final class ScenarioHash {
  private ScenarioHash() {}

  /** For a file, the same on any machine and wherever a certification has moved the stop. */
  public static String of(Scenario scenario) {
    Digest digest = new Digest();
    Path file = scenario.file();
    List<Path> named = new ArrayList<>();
    Stream.of(scenario.dependencies().values(), scenario.setup(), scenario.workloads())
        .flatMap(Collection::stream)
        .forEach(
            part ->
                DeclaredKey.visit(
                    Key.of(),
                    (Record) part,
                    (key, type, value) -> {
                      if (value instanceof Path path) {
                        named.add(path);
                      }
                    }));
    if (file == null) {
      digest.add(scenario.toString());
    } else {
      Target target = scenario.target();
      Stop stop = scenario.stop();
      digest.add(file);
      Stream.of(
              target.entrypoint(),
              target.args(),
              target.env(),
              target.port(),
              target.ready(),
              target.memory(),
              target.cpus(),
              scenario.workloads(),
              scenario.faults(),
              scenario.replicas(),
              stop == null ? null : portable(stop))
          .map(String::valueOf)
          .map(
              text ->
                  named.stream()
                      .map(Path::toString)
                      .reduce(text, (left, path) -> left.replace("=" + path, "=")))
          .forEach(digest::add);
    }
    named.forEach(path -> addAll(digest, path));
    scenario.target().compose().ifPresent(project -> add(digest, project));
    return digest.finish();
  }

  /** A new artifact has a digest of its own, as the target's has, and its path is the machine's. */
  private static Stop portable(Stop stop) {
    Rollout rollout = stop.rollout();
    if (rollout != null && rollout.to() != null) {
      rollout = rollout.with(Rollout::to, rollout.to().with(Rollout.Version::artifact, null));
    }
    return stop.withAt(Duration.ZERO).with(Stop::rollout, rollout);
  }

  /** A folder that a service may write to, such as one of logs, changes by itself. */
  private static void add(Digest digest, ComposeProject project) {
    project.files().forEach(digest::add);
    for (ComposeService service : project.services()) {
      for (ComposeService.Mount mount : service.mounts()) {
        if (mount instanceof ComposeService.Mount.Copy copy
            && !copy.path().startsWith("/run/secrets/")
            && (Files.isRegularFile(copy.from())
                || (copy.readOnly() && !project.files().get(0).startsWith(copy.from())))) {
          addAll(digest, copy.from());
        }
      }
    }
  }

  private static void addAll(Digest digest, Path root) {
    try (Stream<Path> files = Files.walk(root, java.nio.file.FileVisitOption.FOLLOW_LINKS)) {
      files
          .filter(Files::isRegularFile)
          .sorted()
          .forEach(file -> digest.add(root.relativize(file).toString()).add(file));
    } catch (IOException | UncheckedIOException e) {
      throw new SetupException("Cannot read " + root + ": " + e, e);
    }
  }
}
