package dev.lastcall.report.figures;

import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.Job;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Story;
import dev.lastcall.scenario.Expect;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SizingTest {
  private static final Expect DRAIN = Expect.NOTHING.with(Expect::drain, Duration.ofSeconds(2));

  @Test
  void appliesLittlesLawAndTimesAFullQueue() {
    Story story = new Story(DRAIN).pool(NEVER, NEVER, NEVER);
    IntStream.range(0, 50)
        .forEach(i -> story.accepted(i * 20L).job(Job.Fate.RETURNED, i * 50L, i * 50L + 200));
    assertThat(advice(story))
        .containsExactly(
            "50 jobs ran for 200 ms on average, and the slowest for 200 ms.",
            "By Little's law, the busiest second's 50 jobs at 200 ms each need 10 threads. With 4,"
                + " the pool finishes 20.0 a second, and the rest must wait or be rejected.",
            "A full queue of 100 needs 5.2 s to drain at the average run time, and 5.2 s at the"
                + " slowest.",
            "The drain window of 2 s clears a queue of 36 at the average run time. Shorten the"
                + " queue, lengthen the window, or hand back the rest.");
  }

  @Test
  void countsOnlyCoreThreadsBehindAnUnboundedQueueAndKeepsUnfinishedJobs() {
    Story story =
        new Story(DRAIN)
            .pool(
                new Pool(
                    "task-",
                    Pool.Kind.THREAD_POOL,
                    1,
                    Pool.UNBOUNDED,
                    Pool.UNBOUNDED,
                    "",
                    NEVER,
                    NEVER,
                    NEVER))
            .accepted(0)
            .job(Job.Fate.RUNNING, 0, NEVER)
            .accepted(1)
            .job(Job.Fate.QUEUED, NEVER, NEVER);
    assertThat(String.join(" ", advice(story)))
        .contains(
            "1 job ran for 10 s on average",
            "the real figures are higher",
            "With 1, the pool",
            "Its peak of 1 needs 20 s",
            "shorter than one average job");
  }

  private static List<String> advice(Story story) {
    return new Sizing(
            Figures.of(story.history(), dev.lastcall.check.Judge.judge(story.history()))
                .pools()
                .get(0),
            10_000_000)
        .advice();
  }
}
