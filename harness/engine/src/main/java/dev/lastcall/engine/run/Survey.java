package dev.lastcall.engine.run;

import dev.lastcall.engine.hold.Gate;
import dev.lastcall.engine.hold.Patience;
import dev.lastcall.engine.hold.ProbeHolder;
import dev.lastcall.engine.hold.StepCount;
import dev.lastcall.engine.hold.Steps;
import dev.lastcall.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** Learns a task's steps, from further trial tasks that are sent one at a time. */
record Survey(RunParts parts, Trial trial, Duration taskTime) {
  private static final int TASKS = 3;
  private static final int MOST_REFUSALS = 20;

  /** For the steps that follow a task's outcome, such as its commit. */
  private static final Duration AFTERMATH = Duration.ofMillis(150);

  private static final Duration IDLE = Duration.ofMillis(600);

  Steps take() throws InterruptedException {
    parts.progress.step("learning a task's steps");
    parts.threads.pause(AFTERMATH);
    List<Gate.Passed> earlier = traffic();
    int handOffs = handOffs();
    List<StepCount.Seen> seen = new ArrayList<>();
    for (int refused = 0; seen.size() < TASKS && refused < MOST_REFUSALS; ) {
      boolean accepted = trial.another(longestTask());
      parts.threads.pause(accepted ? AFTERMATH : IDLE);
      int now = handOffs();
      var task = new StepCount.Seen(now - handOffs, traffic());
      handOffs = now;
      if (accepted) {
        seen.add(task);
      } else {
        refused++;
      }
    }
    if (seen.isEmpty()) {
      return new Steps(
          List.of(), List.of("all of them: the target accepted no task to learn them from"));
    }
    parts.threads.pause(parts.dependencies.gates().isEmpty() ? Duration.ZERO : IDLE);
    Steps steps = new StepCount(parts.scenario, seen, traffic(), earlier).steps();
    for (Gate gate : parts.dependencies.gates()) {
      for (var each : parts.scenario.dependencies().entrySet()) {
        String name = each.getKey();
        if (gate.guards(name)
            && each.getValue().carrier() == null
            && steps.found().contains(Step.reply(name))) {
          timeout(new Patience(gate, name)).ifPresent(soon -> steps.timeouts().put(name, soon));
        }
      }
    }
    return steps;
  }

  private Optional<Duration> timeout(Patience patience) throws InterruptedException {
    AtomicBoolean over = new AtomicBoolean();
    AtomicBoolean gaveUp = new AtomicBoolean();
    CompletableFuture<Optional<Duration>> measured = new CompletableFuture<>();
    int failed = parts.collector.trial(0).failed();
    parts.threads.perform("patience", () -> patience.aim(parts.arrivals.size(), parts.ids.size()));
    BooleanSupplier done =
        parts.threads.start(
            "patience", () -> measured.complete(patience.measure(over::get, gaveUp::get)));
    boolean accepted = trial.another(longestTask());
    gaveUp.set(!accepted || parts.collector.trial(0).failed() > failed);
    parts.threads.await(AFTERMATH, done);
    over.set(true);
    parts.threads.await(done);
    return measured.join();
  }

  private Duration longestTask() {
    return taskTime.multipliedBy(2).plusSeconds(1);
  }

  private int handOffs() throws InterruptedException {
    return parts.threads.fetch("hand-offs", () -> new ProbeHolder(parts.target).lines().size());
  }

  private List<Gate.Passed> traffic() throws InterruptedException {
    return parts.threads.fetch(
        "traffic",
        () -> parts.dependencies.gates().stream().flatMap(gate -> gate.passed().stream()).toList());
  }
}
