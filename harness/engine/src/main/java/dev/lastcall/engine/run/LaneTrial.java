package dev.lastcall.engine.run;

import static dev.lastcall.history.Micros.micros;

import dev.lastcall.engine.broker.Brokers;
import dev.lastcall.engine.broker.Inbox;
import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.load.TaskIds;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Gives a consumer the past that it has in production. A new group may skip whatever a partition
 * gets before the group has a position there, and that must not look like loss.
 */
final class LaneTrial {
  private static final Duration BETWEEN_READINGS = Duration.ofMillis(20);
  private static final long FIRST_PATIENCE = 3_000_000;

  /** What it needs of the trial. */
  interface Steps {
    /** Sends the trial task of this number, which must be accepted. */
    void send(int number) throws InterruptedException;

    /** Reads the outcomes, and tells how many trial tasks have ended. */
    int ended() throws InterruptedException;
  }

  private final RunParts parts;
  private final int workload;
  private final Inbox inbox;
  private final Steps steps;
  private final RunClock clock = RunClock.startingIn(Duration.ZERO);

  /** The number of the last trial task of each lane that is still awaited. */
  private final Map<Integer, Integer> open = new TreeMap<>();

  private int round;
  private long longestWait;

  LaneTrial(RunParts parts, int workload, Inbox inbox, Steps steps) {
    this.parts = parts;
    this.workload = workload;
    this.inbox = inbox;
    this.steps = steps;
  }

  /** Sends a task to each lane that needs one, and returns the longest wait for an outcome. */
  long reachEveryLane() throws InterruptedException {
    for (int lane = 0; lane < inbox.lanes(); lane++) {
      open.put(lane, lane);
    }
    sendRound();
    long patience = FIRST_PATIENCE;
    long lastNews = clock.now();
    long lastSent = lastNews;
    for (int known = 0;
        !open.isEmpty() && clock.now() - lastNews < micros(parts.scenario.settle()); ) {
      parts.threads.pause(BETWEEN_READINGS);
      int ended = steps.ended();
      open.values().removeIf(number -> parts.collector.trialEnded(workload, number));
      if (ended > known) {
        known = ended;
        longestWait = Math.max(longestWait, clock.now() - Math.max(lastNews, lastSent));
        lastNews = clock.now();
      } else if (clock.now() - Math.max(lastNews, lastSent) > Math.max(patience, 2 * longestWait)) {
        sendRound();
        lastSent = clock.now();
        patience *= 2;
      }
    }
    return longestWait;
  }

  /** Waits until the broker is done with the trial tasks, so that no later life gets them again. */
  void awaitAcknowledgements() throws InterruptedException {
    long until = clock.now() + micros(Brokers.ACKNOWLEDGING);
    while (inbox.holdsAny() && clock.now() < until) {
      parts.threads.pause(BETWEEN_READINGS);
    }
  }

  private void sendRound() throws InterruptedException {
    for (int lane : open.keySet().toArray(Integer[]::new)) {
      int number = round * inbox.lanes() + lane;
      boolean reached =
          IntStream.range(0, round)
              .anyMatch(past -> parts.collector.trialEnded(workload, past * inbox.lanes() + lane));
      if (reached || number >= TaskIds.MOST_TRIALS / 2 || inbox.positioned(lane)) {
        open.remove(lane);
      } else {
        steps.send(number);
        open.put(lane, number);
      }
    }
    round++;
  }
}
