package dev.lastcall.scenario;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rules for replicas and rollouts. */
final class ReplicaRules {
  static final Key TO = Key.of("stop", "rollout", "to");

  private static final String WORK = "${work}/";

  static void require(Scenario scenario) {
    if (!scenario.replicated()) {
      return;
    }
    Key replicas = Key.of("target", "replicas");
    replicas.require(
        scenario.replicas() <= Limits.REPLICAS,
        "is over the limit of " + Limits.REPLICAS + ". Two or three show what more would.");
    Rollout rollout = scenario.rollout();
    (rollout == null ? replicas : Key.of("stop", "rollout"))
        .require(
            !(scenario.target().artifact() instanceof Artifact.Compose),
            "a Compose service runs only once. Name its image or its dockerfile as the target, and"
                + " list what it needs under dependencies.");
    Stop stop = scenario.stop();
    Key.of("stop", "restart")
        .require(
            stop == null || stop.restart() == Stop.Restart.IF_HANDED_BACK,
            "a replica is not started again, since the others take its place. Remove restart.");
    if (rollout != null) {
      pace(Key.of("stop", "rollout"), rollout);
      if (rollout.to() != null) {
        version(rollout.to(), rollout.applyTo(scenario.target()));
      }
    }
    for (Workload workload : scenario.workloads()) {
      Key key = Key.of(scenario, workload).then("outcomes");
      shared(key, workload.outcomes().source(), scenario);
      shared(key.then("once"), workload.outcomes().once(), scenario);
    }
  }

  private static void pace(Key key, Rollout rollout) {
    String range = "must be from 0 to " + Limits.REPLICAS + ".";
    key.then("surge").require(inRange(rollout.mostExtra()), range);
    key.then("unavailable").require(inRange(rollout.mostUnavailable()), range);
    key.then(rollout.unavailable() == null ? "surge" : "unavailable")
        .require(
            rollout.mostExtra() + rollout.mostUnavailable() > 0,
            "with surge and unavailable both 0, no replica can be replaced. Set one of them to 1.");
  }

  private static boolean inRange(int count) {
    return count >= 0 && count <= Limits.REPLICAS;
  }

  private static void version(Rollout.Version to, Target next) {
    TargetRules.env(TO.then("env"), to.env());
    TargetRules.artifact(TO, next.artifact());
    TO.require(
        !(next.artifact() instanceof Artifact.Compose),
        "a Compose service cannot be rolled out. Name its image or its dockerfile.");
    TO.require(
        next.entrypoint().isEmpty() || next.isImage(),
        "must be an image or a dockerfile, since the target has an entrypoint, its own or a"
            + " manifest's command. Name one, or remove the entrypoint.");
    TO.require(
        next.java() == null || next.isJavaApp(),
        "must be a jar or a distribution, since the target states java. Name one, or remove"
            + " target.java.");
  }

  /** A jar and a distribution start in the work folder. */
  private static void shared(Key key, Outcomes.@Nullable Source source, Scenario scenario) {
    if (source instanceof Outcomes.File file) {
      String path = file.path();
      boolean relative = !path.startsWith("/") && !path.startsWith("${");
      key.then("file")
          .require(
              !List.of(path.split("/", -1)).contains("..")
                  && (path.startsWith(WORK)
                      || (relative && scenario.versions().stream().allMatch(Target::isJavaApp))),
              "replicas share only ${work}. Have them write there, as in ${work}/done.txt.");
    }
  }
}
