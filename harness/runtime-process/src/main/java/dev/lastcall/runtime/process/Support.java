package dev.lastcall.runtime.process;

import dev.lastcall.engine.artifact.JavaApp;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.ScenarioRules;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Target;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What processes cannot honour. */
final class Support {
  private static final Pattern KILLS = Pattern.compile("\\b(p?kill|killall5?)\\b");
  private static final Pattern LOCAL_PORT =
      Pattern.compile("(?:localhost|127\\.0\\.0\\.1|\\[::1]):(\\d{1,5})\\b");
  private static final String FIXED =
      "processes cannot share a fixed port, and replicas or a rollout run several at once. Remove"
          + " it and pass %s to the target in env or args, which also overrides a manifest's port."
          + " Or use the container runtime.";

  static void require(Scenario scenario) {
    require(scenario.target());
    // In a pod "kill 1" and "pkill java" mean the target. Here they would mean the user's programs.
    Stop.Kubernetes pod = scenario.stop() == null ? null : scenario.stop().kubernetes();
    List<String> hook =
        pod != null && pod.preStop() instanceof Stop.PreStop.Exec exec ? exec.command() : List.of();
    if (hook.stream().anyMatch(KILLS.asPredicate())) {
      throw refusal("a preStop command that kills processes");
    }
    // Likewise, localhost is the user's machine.
    List<@Nullable Integer> own =
        Arrays.asList(scenario.target().port(), scenario.target().ready().port());
    if (LOCAL_PORT
        .matcher(String.join(" ", hook))
        .results()
        .anyMatch(call -> !own.contains(Integer.valueOf(call.group(1))))) {
      throw refusal(
          "a preStop command that calls a port on localhost other than target.port or"
              + " target.ready.port");
    }
    scenario.dependencies().forEach(Support::require);
    JavaApp.requireStartable(scenario.target().artifact());
    if (scenario.replicated()) {
      requireReplicas(scenario);
    }
  }

  private static void requireReplicas(Scenario scenario) {
    Target target = scenario.target();
    Key.of("target", "port").require(target.port() == null, FIXED.formatted("${port}"));
    Key.of("target", "ready", "port")
        .require(target.ready().port() == null, FIXED.formatted("${ready-port}"));
    ScenarioRules.requireOfNewArtifact(
        scenario,
        next -> {
          if (next.isImage()) {
            throw refusal("an image or a dockerfile");
          }
          JavaApp.requireStartable(next.artifact());
        });
  }

  private static void require(String name, Dependency dependency) {
    refuseIfSet(dependency.image(), "the image of dependencies." + name);
    if (dependency instanceof Dependency.Running) {
      throw refusal("the container of dependencies." + name);
    }
    String product = dependency.carrier() != null ? dependency.kind() : dependency.sqlProduct();
    if (product != null && LocalProgram.all().noneMatch(each -> each.name().equals(product))) {
      throw refusal("dependencies." + name + ", since " + product + " runs only in a container");
    }
  }

  static void require(Target target) {
    if (target.artifact() instanceof Artifact.Image) {
      throw refusal("target.image");
    }
    if (target.artifact() instanceof Artifact.Dockerfile) {
      throw refusal("target.dockerfile");
    }
    if (target.artifact() instanceof Artifact.Compose) {
      throw refusal("target.compose");
    }
    refuseIfSet(
        target.memory(),
        "a memory limit (target.memory, or a manifest's without stop.limits: false)");
    refuseIfSet(
        target.cpus(), "a CPU limit (target.cpus, or a manifest's without stop.limits: false)");
    JavaHomes.launcher(target.java());
  }

  static void refuseIfSet(@Nullable Object value, String what) {
    if (value != null) {
      throw refusal(what);
    }
  }

  static SetupException refusal(String what) {
    return new SetupException(
        "The process runtime cannot honour "
            + what
            + ". Start a Docker engine and use the container runtime, or take it out of the"
            + " scenario.");
  }
}
