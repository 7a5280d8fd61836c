package dev.lastcall.scenario;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Rules for the workloads and their phases. */
final class LoadRules {
  static void require(Scenario scenario) {
    Key.of("load").require(!scenario.workloads().isEmpty(), "the scenario has no load.");
    Set<String> names = new HashSet<>();
    double total = 0;
    for (Workload workload : scenario.workloads()) {
      Key key = Key.of(scenario, workload);
      Key load = key.then("load");
      key.require(
          workload.name().matches("[\\p{L}\\p{N}][\\p{L}\\p{N}_.-]{0,49}"),
          "a workload's name is up to 50 letters, digits, dots, - or _.");
      key.require(names.add(workload.name()), "two workloads have this name.");

      for (int i = 0; i < workload.load().size(); i++) {
        phase(load.item(i), workload.load().get(i));
      }
      KeyType.require(key, workload);
      total += workload.tasks();
      load.require(workload.tasks() > 0.999, "sends no task.");
      load.require(
          total <= Limits.TASKS,
          String.format(
              Locale.ROOT,
              "makes %,.0f tasks, over the limit of %,d in a run.",
              total,
              Limits.TASKS));
      load.requireTime(workload.length());
    }
  }

  private static void phase(Key key, Phase phase) {
    if (phase instanceof Phase.Rate rate && rate.from() + rate.to() == 0) {
      key.then("pause").requireLength(rate.length());
    } else if (phase instanceof Phase.Replay replay) {
      replay(key, replay);
    }
  }

  private static void replay(Key key, Phase.Replay replay) {
    key.requireTime(replay.length());
    key.require(replay.scale() > 0 && replay.speed() > 0, "needs a scale and a speed above 0.");
    long last = 0;
    for (long arrival : replay.arrivals()) {
      key.require(
          arrival >= last && arrival <= replay.length().toNanos() / 1000,
          "has an arrival out of order, or outside the phase.");
      last = arrival;
    }
  }

  static void rate(Key key, double perSecond) {
    key.require(perSecond >= 0, "must be a rate of 0/s or more.");
    key.require(
        perSecond <= Limits.RATE,
        String.format(Locale.ROOT, "is over the limit of %,d tasks a second.", Limits.RATE));
  }
}
