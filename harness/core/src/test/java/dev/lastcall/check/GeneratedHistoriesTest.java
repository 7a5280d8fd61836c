package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.Answer;
import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Occupancy;
import dev.lastcall.history.Span;
import dev.lastcall.history.Story;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.State;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

/** Plays a correct pool against random load, and then takes evidence away. */
class GeneratedHistoriesTest {
  private static final long SIGNAL = 1000;
  private static final long INTERRUPT = 1300;

  /** A history in which the given accepted task, counted from 0, has had its outcome removed. */
  private static Story play(long seed, int forgotten, double unknownShare) {
    Random random = new Random(seed);
    int workers = 1 + random.nextInt(4);
    int capacity = workers + random.nextInt(20);
    Expect expect =
        Expect.NOTHING
            .with(Expect::capacity, capacity)
            .with(Expect::rejections, new Expect.Rejections(1, Promises.ms(100)))
            .with(Expect::drain, Promises.ms(300))
            .with(Expect::interrupt, Promises.ms(200))
            .with(Expect::intake, Promises.ms(50))
            .with(Expect::failed, 1);
    Story story =
        new Story(expect)
            .sigterm(SIGNAL, 5000)
            .exit(1400, 143)
            .pool(SIGNAL, INTERRUPT, INTERRUPT + 10);
    if (random.nextBoolean()) {
      story.probeGap("it is off");
    }
    PriorityQueue<Long> free = new PriorityQueue<>(Collections.nCopies(workers, 0L));
    List<Long> ends = new ArrayList<>();
    for (long at = 0; at < 1350; at += 2 + random.nextInt(30)) {
      long now = at;
      if (at >= SIGNAL && random.nextDouble() < unknownShare) {
        story.task(at, at + 1, Answer.UNKNOWN, 0, Task.Trouble.CUT);
      } else if (at >= SIGNAL || ends.stream().filter(end -> end > now).count() >= capacity) {
        story.rejected(at).job(Job.Fate.REFUSED, NEVER, at);
      } else {
        long start = Math.max(at, free.remove());
        long end = start + 1 + random.nextInt(400);
        story.accepted(at);
        State state = random.nextInt(5) == 0 ? State.FAILED : State.COMPLETED;
        if (start >= INTERRUPT) {
          story.job(Job.Fate.DRAINED, NEVER, INTERRUPT);
        } else if (end > INTERRUPT) {
          story.job(Job.Fate.RETURNED, start, INTERRUPT, INTERRUPT + 5, null);
        } else {
          story.job(Job.Fate.RETURNED, start, end);
        }
        if (ends.size() != forgotten) {
          story.outcome(end > INTERRUPT ? State.HANDED_BACK : state, Math.min(end, INTERRUPT + 5));
        }
        free.add(end);
        ends.add(end);
      }
    }
    return story;
  }

  @Property(seed = "1", tries = 300)
  void aSoundHistoryNeverFails(@ForAll long seed) {
    assertThat(Judge.judge(play(seed, -1, 0.3).history()).findings())
        .filteredOn(f -> f.verdict() == Verdict.FAIL)
        .isEmpty();
  }

  @Property(seed = "2", tries = 300)
  void removingOneOutcomeAlwaysFailsWithThatId(
      @ForAll long seed, @ForAll @IntRange(max = 1000) int pick) {
    List<Task> accepted =
        play(seed, -1, 0.3).history().tasks().stream()
            .filter(t -> t.answer() == Answer.ACCEPTED)
            .toList();
    int forgotten = pick % accepted.size();
    History history = play(seed, forgotten, 0.3).history();
    Judgement judgement = Judge.judge(history);
    assertThat(judgement.verdict()).isEqualTo(Verdict.FAIL);
    assertThat(judgement.lost()).map(history.tasks()::get).containsExactly(accepted.get(forgotten));
    assertThat(judgement.finding("no-lost-tasks").details())
        .contains("for example " + accepted.get(forgotten).id());
  }

  @Property(seed = "3", tries = 300)
  void tasksWithAnUnknownAnswerNeverCountAsLost(
      @ForAll long seed, @ForAll @Size(min = 1, max = 9) List<Boolean> completed) {
    Story story = play(seed, -1, 1);
    for (boolean done : completed) {
      story.task(1360, 1361, Answer.UNKNOWN, 0, Task.Trouble.CUT);
      if (done) {
        story.completed(1390);
      }
    }
    Judgement judgement = Judge.judge(story.history());
    assertThat(judgement.lost()).isEmpty();
    assertThat(judgement.finding("no-lost-tasks").verdict()).isNotEqualTo(Verdict.FAIL);
    assertThat(judgement.finding("no-phantom-work").verdict()).isEqualTo(Verdict.PASS);
  }

  @Property(seed = "4", tries = 300)
  void occupancyAgreesWithCounting(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 6) int level) {
    Random random = new Random(seed);
    List<Span> spans =
        Stream.generate(() -> new Span(random.nextInt(30), random.nextInt(30)))
            .limit(random.nextInt(20))
            .toList();
    IntFunction<Integer> count =
        t -> (int) spans.stream().filter(s -> s.from() <= t && t < s.to()).count();
    Occupancy occupancy = Occupancy.of(spans.stream());
    Spans busy = new Spans(occupancy.atLeast(level));
    for (int t = 0; t < 30; t++) {
      assertThat(occupancy.at(t)).isEqualTo(count.apply(t));
      assertThat(busy.overlap(t, t + 1)).isEqualTo(count.apply(t) >= level ? 1 : 0);
      assertThat(occupancy.peak(t, t + 5))
          .isEqualTo(IntStream.rangeClosed(t, t + 5).map(count::apply).max().orElseThrow());
    }
  }
}
