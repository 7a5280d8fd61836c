package dev.lastcall.engine.run;

import static dev.lastcall.history.Micros.micros;

import dev.lastcall.engine.broker.Inbox;
import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.outcome.Reading;
import dev.lastcall.engine.outcome.TrialProgress;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import dev.lastcall.scenario.Workload;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Sends a task of each workload all the way through, so that a wrong set-up never looks like loss.
 * It sends more where one shows too little.
 */
final class Trial {

  private static final Duration BETWEEN_READINGS = Duration.ofMillis(10);

  /** How long tasks are sent to fill a batch, and how long they then get to leave it. */
  private static final Duration FILLING = Duration.ofSeconds(10);

  private static final Duration QUIET = Duration.ofMillis(500);
  private static final int PER_READING = 4;
  private static final int MOST_FAILURES = 20;
  private static final int BODY_SHOWN = 300;

  private final RunParts parts;
  private final RunClock clock = RunClock.startingIn(Duration.ZERO);
  private int sent;
  private int next;
  private long lastAccepted;

  Trial(RunParts parts) {
    this.parts = parts;
  }

  /** Returns how long the slowest trial task took to complete once it was accepted. */
  Duration run() throws InterruptedException {
    long slowest = 0;
    for (int workload = 0; workload < parts.scenario.workloads().size(); workload++) {
      sent = 0;
      next = 0;
      LaneTrial lanes = lanes(workload);
      slowest = Math.max(slowest, lanes == null ? 0 : lanes.reachEveryLane());
      TrialProgress seen = sent == 0 ? null : read(workload);
      if (seen == null || !seen.completed()) {
        seen = complete(workload);
        slowest = Math.max(slowest, clock.now() - lastAccepted);
      }
      if (lanes != null) {
        lanes.awaitAcknowledgements();
      }
      parts.collector.requireOneMatch();
      if (!seen.said().isEmpty()) {
        parts.progress.step("the trial task matched: " + shown(seen.said()));
      }
    }
    return Duration.ofNanos(slowest * 1000);
  }

  /**
   * Sends one more task of the only workload, and waits a while for its end.
   *
   * @return whether it was accepted, which a rate limiter may deny so soon after the last
   */
  boolean another(Duration limit) throws InterruptedException {
    int ended = read(0).ended();
    if (send(0).task().answer() != Answer.ACCEPTED) {
      return false;
    }
    while (read(0).ended() == ended && clock.now() < lastAccepted + micros(limit)) {
      parts.threads.pause(BETWEEN_READINGS);
    }
    return true;
  }

  private @Nullable LaneTrial lanes(int workload) {
    if (!(parts.driver.transport(workload) instanceof Inbox inbox)) {
      return null;
    }
    return new LaneTrial(
        parts,
        workload,
        inbox,
        new LaneTrial.Steps() {
          @Override
          public void send(int number) throws InterruptedException {
            next = number;
            sendAccepted(workload);
          }

          @Override
          public int ended() throws InterruptedException {
            return read(workload).ended();
          }
        });
  }

  private TrialProgress complete(int workload) throws InterruptedException {
    Workload spec = parts.scenario.workloads().get(workload);
    Task first = sendAccepted(workload);
    if (spec.submit().assignedId() != null && spec.expect().context() != null) {
      // Two tasks show where a call holds the server's id.
      sendAccepted(workload);
    }
    while (true) {
      TrialProgress seen = read(workload);
      if (seen.completed()) {
        return seen;
      }
      boolean allFailed = seen.failed() >= sent;
      if (seen.needsAnother()
          || (allFailed && spec.expect().failed() > 0 && sent < MOST_FAILURES)) {
        sendAccepted(workload);
      } else if (allFailed) {
        throw error(workload, first.id() + " was accepted, but failed. " + seen.said());
      } else if (clock.now() > lastAccepted + micros(parts.scenario.settle())) {
        return fillBatch(workload, first);
      }
      parts.threads.pause(BETWEEN_READINGS);
    }
  }

  /** A target that writes its outcomes in batches of some size shows none for one task. */
  private TrialProgress fillBatch(int workload, Task first) throws InterruptedException {
    TrialProgress alone = read(workload);
    parts.progress.step(
        "the trial task has no outcome yet: sending more, in case outcomes come in batches");
    long until = clock.now() + Math.min(micros(parts.scenario.settle()), micros(FILLING));
    TrialProgress seen = alone;
    while (!seen.completed() && clock.now() < until && !alone.unlistedState()) {
      for (int i = 0; i < PER_READING && next < TaskIds.MOST_TRIALS; i++) {
        send(workload);
      }
      parts.threads.pause(BETWEEN_READINGS);
      seen = read(workload);
    }
    if (!seen.completed()) {
      throw error(
          workload,
          "%s was accepted, but was not seen to complete within %s (settle). %s"
              .formatted(first.id(), Words.time(parts.scenario.settle()), alone.said()));
    }
    awaitQuiet(workload);
    return seen;
  }

  /** The load must not find the target full of trial tasks. */
  private void awaitQuiet(int workload) throws InterruptedException {
    long deadline = clock.now() + micros(parts.scenario.settle());
    for (int known = -1, ended = read(workload).ended();
        known != ended && clock.now() < deadline;
        ended = read(workload).ended()) {
      known = ended;
      parts.threads.pause(QUIET);
    }
  }

  private TrialProgress read(int workload) throws InterruptedException {
    boolean exited = parts.exited();
    parts.poll(exited ? Reading.EXITED : Reading.TRIAL, clock);
    if (exited) {
      throw error(
          workload, "ended the target, which exited with code " + parts.ended().code() + ".");
    }
    return parts.collector.trial(workload);
  }

  private Task sendAccepted(int workload) throws InterruptedException {
    Driver.Tried tried = send(workload);
    if (tried.task().answer() != Answer.ACCEPTED) {
      String why = parts.driver.transport(workload).explain(tried.task(), shown(tried.reply()));
      throw error(workload, "was not accepted: " + why);
    }
    if (tried.task().endedEarly()) {
      String end = parts.secrets.excerpt(tried.reply(), Integer.MAX_VALUE);
      throw error(
          workload,
          "was accepted, but its reply did not end as outcomes.response says. "
              + (end.isEmpty()
                  ? "It was empty."
                  : "It ended with: " + end.substring(Math.max(0, end.length() - BODY_SHOWN))));
    }
    return tried.task();
  }

  private Driver.Tried send(int workload) throws InterruptedException {
    CompletableFuture<Driver.Tried> tried =
        parts.driver.trial(parts.target.endpoint(), workload, next++);
    sent++;
    parts.threads.await(tried::isDone);
    lastAccepted = clock.now();
    return tried.join();
  }

  private String shown(String text) {
    return parts.secrets.excerpt(text, BODY_SHOWN);
  }

  private SetupException error(int workload, String what) {
    List<Workload> workloads = parts.scenario.workloads();
    String whose =
        workloads.size() == 1 ? "" : "of workload \"" + workloads.get(workload).name() + "\" ";
    String log = parts.exited() ? parts.log.cause() : parts.log.tail();
    return new SetupException("The trial task " + whose + what + "\n" + log);
  }
}
