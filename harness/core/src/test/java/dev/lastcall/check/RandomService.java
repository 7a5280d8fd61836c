package dev.lastcall.check;

import static dev.lastcall.history.Job.Fate.DRAINED;
import static dev.lastcall.history.Job.Fate.RETURNED;
import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Story;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.State;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;

/**
 * Plays a pool against random load. The seed also picks a defect, or none, and how hard it bites.
 */
final class RandomService {
  private static final long SIGNAL = 1000;

  enum Defect {
    NONE,
    LOSES,
    FAILS,
    TOO_MANY,
    SLOW_TO_REJECT,
    REJECTS_EARLY,
    CUTS,
    DRAINS_LATE,
    IGNORES_INTERRUPTS,
    INTERRUPTS_EARLY,
    STAYS_OPEN,
    REPEATS,
    KILLED
  }

  private final Random random;
  private final Defect defect;
  private final Story story;
  private final long interrupt;
  private final long exit;
  private final int capacity;
  private final PriorityQueue<Long> free;
  private final List<Long> ends = new ArrayList<>();

  private RandomService(long seed) {
    random = new Random(seed);
    defect = Defect.values()[random.nextInt(Defect.values().length)];
    int workers = 1 + random.nextInt(4);
    capacity = workers + random.nextInt(12);
    free = new PriorityQueue<>(Collections.nCopies(workers, 0L));
    interrupt = SIGNAL + 300 + when(Defect.DRAINS_LATE, 600) - when(Defect.INTERRUPTS_EARLY, 300);
    exit = interrupt + 700;
    Expect expect =
        Expect.NOTHING
            .with(Expect::capacity, capacity)
            .with(Expect::rejections, new Expect.Rejections(0.9, Promises.ms(100)))
            .with(Expect::drain, Promises.ms(300))
            .with(Expect::interrupt, Promises.ms(200))
            .with(Expect::intake, Promises.ms(50));
    story =
        new Story(expect, random.nextBoolean() ? Story.LOG : Story.FILE)
            .sigterm(SIGNAL, exit - SIGNAL + 10);
  }

  static Story play(long seed) {
    return new RandomService(seed).play();
  }

  private Story play() {
    long stuck = when(Defect.IGNORES_INTERRUPTS, 600);
    story.pool(SIGNAL, interrupt, interrupt + stuck + 10).vitals(SIGNAL, NEVER);
    if (defect == Defect.KILLED) {
      story.killed(exit + 10);
    } else {
      story.exit(exit, 143);
    }
    long closes = SIGNAL + when(Defect.STAYS_OPEN, 250);
    long places =
        Math.max(1, capacity + when(Defect.TOO_MANY, 10) - when(Defect.REJECTS_EARLY, capacity));
    for (long at = 0; at < 1350; at += 2 + random.nextInt(30)) {
      long now = at;
      if (now(Defect.CUTS) && at < SIGNAL) {
        story
            .task(at, at + 1 + random.nextInt(400), Answer.UNKNOWN, 0, Task.Trouble.CUT)
            .received();
      } else if (at >= closes || ends.stream().filter(end -> end > now).count() >= places) {
        story
            .task(at, at + 1 + when(Defect.SLOW_TO_REJECT, 200), Answer.REJECTED, 503, null)
            .received();
      } else {
        accept(at, stuck);
      }
    }
    return story;
  }

  private void accept(long at, long stuck) {
    long start = Math.max(at, free.remove());
    long end = start + 50 + random.nextInt(400);
    story.accepted(at).received();
    if (start >= interrupt) {
      story.job(DRAINED, NEVER, interrupt);
    } else if (end > interrupt) {
      story.job(RETURNED, start, interrupt, interrupt + stuck + 5, null).woken();
    } else {
      story.job(RETURNED, start, end);
    }
    if (!now(Defect.LOSES)) {
      story.outcome(
          end > interrupt || now(Defect.FAILS) ? State.FAILED : State.COMPLETED,
          Math.min(end, interrupt + stuck + 5));
    }
    if (now(Defect.REPEATS) && end < interrupt) {
      story.completed(end + 100);
    }
    free.add(end);
    ends.add(end);
  }

  private long when(Defect planted, int most) {
    return defect == planted ? random.nextInt(most + 1) : 0;
  }

  private boolean now(Defect planted) {
    return defect == planted && random.nextInt(5) == 0;
  }
}
