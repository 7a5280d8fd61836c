package dev.lastcall.engine.run;

import dev.lastcall.engine.dependency.Dependencies;
import dev.lastcall.engine.dependency.TrustFiles;
import dev.lastcall.engine.log.TargetLog;
import dev.lastcall.engine.probe.ProbeAgent;
import dev.lastcall.engine.probe.RefusedArchive;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.Target;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Fills in the target's settings and starts its first life, or one replica. */
final class TargetLauncher {
  private static final String JAVA_OPTIONS = "JAVA_TOOL_OPTIONS";

  final RefusedArchive archive = new RefusedArchive();
  private final TargetProcess target;

  private final Target spec;
  private final Dependencies dependencies;
  private final TargetLog log;
  private final Map<String, byte[]> probeFiles;
  private volatile long startedNanos;

  TargetLauncher(
      Target spec,
      TargetProcess target,
      Dependencies dependencies,
      TargetLog log,
      Map<String, byte[]> probeFiles) {
    this.probeFiles = probeFiles;
    this.spec = spec;
    this.dependencies = dependencies;
    this.log = log;
    this.target = target;
    if (spec.probe()) {
      log.listen(archive);
    }
  }

  /** Finds, pulls or builds what the target runs. The dependencies need not be running yet. */
  static TargetProcess prepare(
      Target spec, BiFunction<Target, Boolean, TargetProcess> runtime, Dependencies dependencies) {
    boolean separate = spec.ready().port() != null || Placeholders.usedBy(spec, "ready-port");
    return runtime.apply(withImageFilledIn(spec, dependencies), separate);
  }

  void launch() {
    Map<String, String> env = new LinkedHashMap<>();
    spec.env().forEach((name, text) -> env.put(name, Placeholders.fill(text, this::value)));
    Map<String, byte[]> files = new HashMap<>(dependencies.trustFiles());
    if (spec.probe()) {
      String own =
          env.getOrDefault(JAVA_OPTIONS, target.site().baseEnvironment().get(JAVA_OPTIONS));
      env.put(JAVA_OPTIONS, ProbeAgent.javaToolOptions(target.site().tools(), own));
      files.putAll(ProbeAgent.files());
      files.putAll(probeFiles);
    }
    if (archive.endedTheJvm()) {
      archive.makeOptional(env, target.site().baseEnvironment());
    }
    var launch = new TargetProcess.Launch(fill(spec.command()), fill(spec.args()), env, files, log);
    startedNanos = System.nanoTime();
    target.start(launch);
  }

  long startedNanos() {
    return startedNanos;
  }

  /** The value of a placeholder that is known before the target starts. */
  String value(String name) {
    return switch (name) {
      case "port" -> Integer.toString(target.site().port());
      case "ready-port" -> Integer.toString(target.site().readyPort());
      case "host" -> target.site().host();
      case "work" -> target.site().work();
      default ->
          TrustFiles.named(name)
              .map(file -> target.site().tools() + "/" + file)
              .orElseGet(() -> dependencies.value(name));
    };
  }

  private static Target withImageFilledIn(Target spec, Dependencies dependencies) {
    return spec.artifact() instanceof Artifact.Image image
        ? spec.with(
            Target::artifact,
            new Artifact.Image(Placeholders.fill(image.name(), dependencies::value)))
        : spec;
  }

  private List<String> fill(List<String> texts) {
    return texts.stream().map(text -> Placeholders.fill(text, this::value)).toList();
  }
}
