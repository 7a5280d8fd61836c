package dev.lastcall.engine.run;

import static dev.lastcall.history.Micros.micros;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.log.Secrets;
import dev.lastcall.engine.outcome.Collector;
import dev.lastcall.engine.outcome.Reading;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Words;
import dev.lastcall.scenario.Workload;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Sends one task of each workload all the way through, so that a wrong set-up never looks like
 * loss.
 */
final class Trial {
  private static final Duration BETWEEN_READINGS = Duration.ofMillis(10);
  private static final int BODY_SHOWN = 300;

  private final Rig rig;
  private final Crew crew;
  private final Secrets secrets;
  private final RunClock clock = RunClock.startingIn(Duration.ZERO);

  Trial(Rig rig, Crew crew, Secrets secrets) {
    this.rig = rig;
    this.crew = crew;
    this.secrets = secrets;
  }

  /** Returns how long the slowest trial task took to complete once it was accepted. */
  Duration run() throws InterruptedException {
    long slowest = 0;
    for (int workload = 0; workload < rig.scenario.workloads().size(); workload++) {
      CompletableFuture<Driver.Tried> tried = rig.driver.trial(rig.target.endpoint(), workload);
      crew.await(tried::isDone);
      Task task = tried.join().task();
      if (task.answer() != Answer.ACCEPTED) {
        throw error(workload, "was not accepted: " + refusal(workload, tried.join()));
      }
      long accepted = clock.now();
      awaitCompletion(workload, task, accepted + micros(rig.scenario.settle()));
      slowest = Math.max(slowest, clock.now() - accepted);
    }
    return Duration.ofNanos(slowest * 1000);
  }

  private void awaitCompletion(int workload, Task task, long deadline) throws InterruptedException {
    Collector collector = rig.collector;
    while (true) {
      boolean exited = rig.exited();
      collector.poll(exited ? Reading.EXITED : Reading.SETTLING, clock);
      if (exited) {
        throw error(
            workload, "ended the target, which exited with code " + rig.ended().code() + ".");
      }
      if (collector.trial(workload, State.COMPLETED) > 0) {
        return;
      }
      boolean failed = collector.trial(workload, State.FAILED) > 0;
      if (failed || clock.now() > deadline) {
        String what =
            failed
                ? "failed"
                : "was not seen to complete within "
                    + Words.time(rig.scenario.settle())
                    + " (settle)";
        throw error(
            workload,
            "%s was accepted, but %s. %s"
                .formatted(task.id(), what, collector.explainTrial(workload)));
      }
      crew.pause(BETWEEN_READINGS);
    }
  }

  private String refusal(int workload, Driver.Tried tried) {
    Submit submit = rig.scenario.workloads().get(workload).submit();
    Task task = tried.task();
    String request = submit.method() + " " + submit.path();
    if (task.status() == 0) {
      return task.trouble() == Task.Trouble.HUNG
          ? request + " got no answer within " + Words.time(submit.timeout()) + " (submit.timeout)."
          : request + " got no HTTP reply. " + Readiness.wrongPort(rig, rig.target.port());
    }
    String body = secrets.redact(tried.body()).strip().replaceAll("[\\s\\p{Cc}]+", " ");
    return "%s was answered %s%s\n%s"
        .formatted(
            request,
            task.status(),
            body.isEmpty() ? "." : ": " + body.substring(0, Math.min(body.length(), BODY_SHOWN)),
            advice(task));
  }

  private static String advice(Task task) {
    if (task.trouble() == Task.Trouble.GARBLED) {
      return "The reply has no id where submit.id-from says.";
    }
    if (task.answer() == Answer.REJECTED) {
      return "The target is not ready for work. Set target.ready to a path that answers 2xx only"
          + " once it is.";
    }
    return switch (task.status()) {
      case 401, 403 ->
          "Give the credentials in submit.headers, such as Authorization: Bearer ${env:TOKEN}.";
      case 404 -> "Check submit.path.";
      case 405 -> "Check submit.method.";
      case 406, 415 -> "Check Content-Type and Accept in submit.headers.";
      case 400, 422 -> "Check submit.body, and submit.ids if the id must be a UUID or a number.";
      default ->
          switch (task.status() / 100) {
            case 2 -> "If that means accepted, add it to submit.accepted.";
            case 3 ->
                "Redirects are not followed. Set submit.path to the final path, or add the status"
                    + " to submit.accepted.";
            default -> "Check submit.body and target.env against the log.";
          };
    };
  }

  private SetupException error(int workload, String what) {
    List<Workload> workloads = rig.scenario.workloads();
    String whose =
        workloads.size() == 1 ? "" : "of workload \"" + workloads.get(workload).name() + "\" ";
    return new SetupException("The trial task " + whose + what + "\n" + rig.log.tail());
  }
}
