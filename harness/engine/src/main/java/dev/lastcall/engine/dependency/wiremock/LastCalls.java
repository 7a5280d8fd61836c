package dev.lastcall.engine.dependency.wiremock;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.history.Sighting;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the tasks whose last call to a stub failed, or had no reply yet at the exit. */
final class LastCalls {
  private record Notable(long receivedNanos, long replyNanos, boolean failed) {}

  private final String dependency;

  private final Map<Integer, Notable> last = new TreeMap<>();

  LastCalls(String dependency) {
    this.dependency = dependency;
  }

  void offer(StubObserver.Timed timed) {
    StubCall call = timed.call();
    boolean failed = call.status() == 0 || call.status() >= 400;
    Notable notable =
        failed || timed.replyNanos() > timed.receivedNanos()
            ? new Notable(timed.receivedNanos(), timed.replyNanos(), failed)
            : null;
    for (int task : timed.tasks()) {

      last.compute(task, (same, earlier) -> notable);
    }
  }

  Stream<Sighting> openAt(long exitNanos, RunClock clock) {
    return matching(call -> call.replyNanos > exitNanos, Sighting.Kind.OPEN_CALL, clock);
  }

  Stream<Sighting> failed(RunClock clock) {
    return matching(Notable::failed, Sighting.Kind.FAILED_CALL, clock);
  }

  private Stream<Sighting> matching(Predicate<Notable> wanted, Sighting.Kind kind, RunClock clock) {
    return last.entrySet().stream()
        .filter(call -> wanted.test(call.getValue()))
        .map(
            call ->
                new Sighting(
                    call.getKey(), kind, clock.at(call.getValue().receivedNanos), dependency));
  }
}
