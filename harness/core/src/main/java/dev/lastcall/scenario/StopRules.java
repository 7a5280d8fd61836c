package dev.lastcall.scenario;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rules for the stop. */
final class StopRules {
  static final List<String> SIGNALS =
      List.of("TERM", "INT", "QUIT", "HUP", "USR1", "USR2", "WINCH", "KILL");

  private static final Duration LONGEST_HOLD = Duration.ofSeconds(5);

  static void require(Scenario scenario) {
    Stop stop = scenario.stop();
    if (stop == null) {
      return;
    }
    Key key = Key.of("stop");

    Key.of("linger")
        .require(
            scenario.linger().isZero() || stop.restart() != Stop.Restart.NEVER,
            "a target that has stopped repeats nothing. Remove linger, or stop.restart: false.");
    Duration at = stop.at();
    if (at != null && stop.aim() == null) {
      key.then("at")
          .require(
              at.compareTo(scenario.length().plus(scenario.settle())) <= 0,
              Words.time(at)
                  + " is after the load, which ends at "
                  + Words.time(scenario.length())
                  + ", by more than settle. Stop sooner, or lengthen the load: a pause counts.");
    }
    key.then("when")
        .require(
            at != null
                || stop.aim() != null
                || scenario.workloads().stream()
                    .anyMatch(it -> it.submit().broker() == null || it.expect().capacity() != null),
            "a consumer rejects nothing, so only expect.capacity can tell when it is saturated."
                + " State that, or use stop.at.");
    if (stop.aim() != null) {
      key.then("when", "limit").requireLength(stop.aim().limit());
      key.then("when", "limit")
          .require(
              Aim.limitOf(scenario).compareTo(LONGEST_HOLD) <= 0,
              "is over the limit of " + Words.time(LONGEST_HOLD) + ".");
      aim(key.then("when", "held"), stop.aim().step(), stop, scenario);
    }
    if (stop.kubernetes() != null) {
      kubernetes(key, stop.kubernetes(), at, scenario);
    }
  }

  private static void aim(Key key, Step step, Stop stop, Scenario scenario) {
    String calmly = " Remove it, or use `lastcall run --aim " + step.spelled() + "`, which does.";
    key.require(
        !scenario.replicated(),
        "needs one replica and no rollout. `lastcall run --aim "
            + step.spelled()
            + "` runs the scenario so.");
    key.require(
        stop.kubernetes() == null || !(stop.kubernetes().preStop() instanceof Stop.PreStop.Sleep),
        "cannot outlast a preStop sleep." + calmly);
    Key.of("stop", "when", "nth").require(step.nth() >= 1, "counts from 1.");
    Key.of("stop", "when", "after")
        .require(
            stop.at() == null || stop.at().compareTo(scenario.length()) < 0 || stop.at().isZero(),
            "leaves no task to hold. It must be before the load ends.");
    String name = step.dependency();
    key.require(
        (name == null) == (step.kind() == Step.Kind.SUBMIT),
        "needs a dependency for a call, a reply or an ack, and none for submit.");
    if (name == null) {
      key.require(
          scenario.target().probe(),
          "submit needs the probe. Remove target.probe: false, or hold a call or a reply.");
      return;
    }
    Dependency dependency = scenario.dependencies().get(name);
    if (dependency == null) {
      throw key.broken(
          "there is no dependency "
              + Spelling.quote(name)
              + ". "
              + Spelling.advice(name, scenario.dependencies().keySet()));
    }
    key.require(
        !(dependency instanceof ComposeService),
        "cannot hold the traffic of a Compose service. Replace " + name + " under dependencies.");
    key.require(
        step.kind() != Step.Kind.ACK || dependency.carrier() != null,
        "only a broker gets acknowledgements, and " + name + " is none.");
  }

  static void signal(Key key, String name) {
    key.require(
        SIGNALS.contains(name),
        Spelling.quote(name) + " is not a stop signal. " + Spelling.advice(name, SIGNALS));
  }

  private static void kubernetes(
      Key key, Stop.Kubernetes pod, @Nullable Duration at, Scenario scenario) {
    Duration load = scenario.length();
    key.then("traffic").requireTime(pod.traffic());
    Duration needed = at == null ? pod.traffic() : at.plus(pod.traffic());
    // A rollout's load is extended until it is over.
    key.then("traffic")
        .require(
            pod.traffic().isZero() || scenario.rollout() != null || needed.compareTo(load) <= 0,
            String.format(
                "traffic goes on for %s after termination begins, so the load must last %s, not %s."
                    + " Lengthen the load, or stop sooner.",
                Words.time(pod.traffic()), Words.time(needed), Words.time(load)));
    Key hook = key.then("kubernetes", "pre-stop");
    if (pod.preStop() instanceof Stop.PreStop.Exec exec) {
      hook.then("exec").require(!exec.command().isEmpty(), "names no program.");
    } else if (pod.preStop() instanceof Stop.PreStop.HttpGet get) {
      HttpRules.requireHeaders(hook.then("http-get", "headers"), get.headers());
    } else if (pod.preStop() instanceof Stop.PreStop.Failing failing) {
      hook.then("failing").require(!failing.why().isBlank(), "gives no reason.");
    }
  }
}
