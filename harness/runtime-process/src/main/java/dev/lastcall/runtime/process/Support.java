package dev.lastcall.runtime.process;

import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Target;
import org.jspecify.annotations.Nullable;

/** What processes cannot honour. */
final class Support {
  private Support() {}

  static void require(Scenario scenario) {
    require(scenario.target());
    scenario
        .dependencies()
        .forEach(
            (name, dependency) -> {
              String image = "the image of dependencies." + name;
              if (dependency instanceof Dependency.Postgres postgres) {
                refuseIfSet(postgres.image(), image);
              } else if (dependency instanceof Dependency.Http http) {
                refuseIfSet(http.image(), image);
              } else {
                throw refusal("the container of dependencies." + name);
              }
            });
  }

  static void require(Target target) {
    if (target.artifact() instanceof Artifact.Image) {
      throw refusal("target.image");
    }
    if (target.artifact() instanceof Artifact.Dockerfile) {
      throw refusal("target.dockerfile");
    }
    refuseIfSet(target.memory(), "a memory limit (target.memory)");
    refuseIfSet(target.cpus(), "a CPU limit (target.cpus)");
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
