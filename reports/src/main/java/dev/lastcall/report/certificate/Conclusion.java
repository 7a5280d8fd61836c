package dev.lastcall.report.certificate;

import dev.lastcall.report.figures.Ending;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.List;

/** What a scenario's runs show, and what a reader could wrongly take them to show. */
record Conclusion(CertifiedScenario scenario) {

  /** Fewer completed tasks in a run say little of how the target does its work. */
  private static final int FEW = 10;

  List<String> shown() {
    TaskCounts tasks = scenario.tasks();
    int runs = scenario.runs().size();
    List<String> shown = new ArrayList<>();
    shown.add(
        "%s, the target was sent %s. It accepted %s and completed %s."
            .formatted(
                runs == 1 ? "In 1 run" : "Over " + runs + " runs",
                Words.count(tasks.submitted() - tasks.count(Ending.UNSENT), "task"),
                tasks.accepted(),
                tasks.completed()));
    if (scenario.alwaysPassed("no-lost-tasks")) {
      shown.add("It lost no task that it had accepted.");
    }
    if (scenario.alwaysPassed("exit-in-grace") && !scenario.terms().killed()) {
      scenario
          .exits()
          .ifPresent(
              exits ->
                  shown.add(
                      "Told to stop, it exited within %s, with at least %s of its grace to spare."
                          .formatted(
                              Words.time(exits.worst()), Words.time(exits.smallestMargin()))));
    }
    if (scenario.steps().anyCovered()) {
      shown.add(scenario.steps().conclusion());
    }
    if (scenario.alwaysPassed("bounded-admission")) {
      shown.add("Pressed until it was full or turned tasks away, it kept to its capacity.");
    }
    if (scenario.alwaysPassed("recovers")) {
      shown.add("After the last flood or fault, it worked again in the promised time.");
    }
    if (scenario.alwaysPassed("rollout-completes")) {
      shown.add("Its replicas were replaced under load, and the new ones took over.");
    }
    return shown;
  }

  List<String> cautions() {
    List<String> cautions = new ArrayList<>(ofTheWork());
    if (scenario.exits().isEmpty()) {
      cautions.add("No shutdown was tested.");
    } else if (scenario.terms().killed()) {
      cautions.add("The target was killed, so no orderly shutdown was tested.");
    }
    if (scenario.exits().isPresent() && scenario.window() == null) {
      cautions.add("The signal was not moved, so it was tried at only one moment of the load.");
    }
    if (scenario.steps().anyLeftOut()) {
      cautions.add(
          (scenario.steps().anyCovered()
                  ? "Some steps of a task were not tried"
                  : "No stop was aimed at a step of a task")
              + ", so a brief race could be left.");
    }
    if (!scenario.alwaysPassed("bounded-admission")) {
      cautions.add("No limit on how much work the target takes on was checked.");
    }
    CertifiedReplicas.Rollout rollout = scenario.rollout();
    if (rollout != null && !rollout.digest().equals(scenario.digest())) {
      cautions.add("Only the old version was stopped under load, and not the new one.");
    }
    List<String> allowances = scenario.terms().allowances();
    if (!allowances.isEmpty()) {
      cautions.add(
          "It passed with " + Words.count(allowances.size(), "allowance") + ", as listed below.");
    }
    return cautions;
  }

  /** The checks excuse a failure under a fault, so a run can pass with next to nothing done. */
  private List<String> ofTheWork() {
    TaskCounts tasks = scenario.tasks();
    long fewest =
        scenario.runs().stream().mapToLong(run -> run.tasks().completed()).min().orElseThrow();
    List<String> cautions = new ArrayList<>();
    if (2 * tasks.completed() < tasks.accepted()) {
      cautions.add("Most accepted tasks were not completed.");
    }
    if (tasks.count(Ending.FAILED) > 0) {
      cautions.add(Words.count(tasks.count(Ending.FAILED), "task") + " failed, as is allowed.");
    }
    if (tasks.count(Ending.HANDED_BACK) > 0) {
      cautions.add(
          Words.were(tasks.count(Ending.HANDED_BACK), "task")
              + " handed back, and not seen to be finished later.");
    }
    if (fewest < FEW) {
      cautions.add("A run completed only " + Words.count(fewest, "task") + ", which shows little.");
    }
    long unanswered = tasks.count(Ending.UNKNOWN);
    if (unanswered > 0) {
      cautions.add(Words.count(unanswered, "task") + " got no reply, and may or may not be done.");
    }
    return cautions;
  }
}
