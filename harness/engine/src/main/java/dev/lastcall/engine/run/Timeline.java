package dev.lastcall.engine.run;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Span;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The moments of a run as they happen, and the times that the harness itself was held up. */
final class Timeline {
  private static final long BEAT = 5_000;
  private static final long STALL = 2_000;

  private final RunClock clock;
  private final Queue<Mark> marks = new ConcurrentLinkedQueue<>();
  private final Queue<Span> stalls = new ConcurrentLinkedQueue<>();

  Timeline(RunClock clock) {
    this.clock = clock;
  }

  RunClock clock() {
    return clock;
  }

  /** Marks the present moment, and returns it. */
  long mark(Mark.Kind kind) {
    long now = clock.now();
    mark(kind, now);
    return now;
  }

  void mark(Mark.Kind kind, long at) {
    marks.add(new Mark(kind, at));
  }

  void mark(Mark.Kind kind, long at, LifeRecord of) {
    marks.add(new Mark(kind, at, of.replica));
  }

  /** Wakes on a short beat until interrupted, and notes each time that it wakes late. */
  void meterStalls() throws InterruptedException {
    while (true) {
      long due = clock.now() + BEAT;
      clock.parkUntil(due);
      long now = clock.now();
      if (now - due > STALL) {
        stalls.add(new Span(due, now));
      }
    }
  }

  List<Mark> marks() {
    return marks.stream().sorted(Comparator.comparingLong(Mark::at)).toList();
  }

  List<Span> stalls() {
    return List.copyOf(stalls);
  }
}
