package dev.lastcall.check;

import dev.lastcall.check.Flaws.Flaw;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.WebSocket;
import java.util.Arrays;
import java.util.Optional;

/** What was wrong with the end of a WebSocket that had opened. */
final class SocketFlaws {
  private SocketFlaws() {}

  static boolean applyTo(Evidence evidence, Task task) {
    return evidence.workload().carrier() == Carrier.WEBSOCKET
        && (WebSocket.isCloseCode(task.status())
            || (task.status() == WebSocket.OPENED && task.trouble() != Task.Trouble.HUNG));
  }

  static Optional<Flaw> of(Evidence evidence, Task task) {
    if (task.answer() == Answer.ERRORED) {
      return Optional.of(
          new Flaw(
              "were closed with the code " + task.status(),
              "See target.log for why. A code that is a proper end belongs in closes, and one that"
                  + " means \"not now\" in rejected."));
    }
    boolean stopping = task.answered() >= evidence.signal();
    if (task.answer() != Answer.UNKNOWN || (stopping && evidence.crashTest())) {
      return Optional.empty();
    }
    return Optional.of(
        new Flaw(
            task.cut() ? "ended with no close frame" : "broke the rules of a WebSocket",
            stopping
                ? "Close each open WebSocket with 1001 or 1012, and wait for that before exiting."
                : "See target.log for why the connections were closed."));
  }

  /** A target that only waits for its clients to leave exits in time if they do. */
  static Optional<String> blindSpot(Evidence evidence) {
    long signal = evidence.signal();
    int[] open =
        evidence
            .tasks(
                task ->
                    task.answer() == Answer.ACCEPTED
                        && task.written() < signal
                        && task.answered() >= signal)
            .toArray();
    boolean closedNone =
        Arrays.stream(open).allMatch(task -> evidence.task(task).status() == WebSocket.NORMAL);
    return evidence.workload().carrier() == Carrier.WEBSOCKET && open.length > 0 && closedNone
        ? Optional.of(
            "whether the target ends a WebSocket whose client stays: it closed none of the %s that were open at the signal as going away. To see, make hold longer than the grace"
                .formatted(open.length))
        : Optional.empty();
  }
}
