package dev.lastcall.check;

import static dev.lastcall.history.Job.Fate.RETURNED;
import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Pool;
import dev.lastcall.history.Story;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BoundedAdmissionTest {
  private final Judged check = new Judged("bounded-admission");

  private static Story held(int capacity, int tasks, boolean probe) {
    Story story = new Story(Promises.capacity(capacity));
    story.pool(
        new Pool(
            "pool-1-",
            Pool.Kind.THREAD_POOL,
            4,
            4,
            Pool.UNBOUNDED,
            "AbortPolicy",
            NEVER,
            NEVER,
            NEVER));
    for (int i = 0; i < tasks; i++) {
      story.accepted(i).completed(1000);
      if (probe) {
        story.job(RETURNED, i, 1000);
      }
    }
    return story;
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theCapacityMayBeReachedAndNotPassed(boolean probe) {
    check.passes(held(10, 10, probe));
    check
        .fails(held(10, 11, probe))
        .contains("11 tasks were running or waiting at once; the capacity is 10");
    check.tooEasy(held(10, 9, probe)).contains("the capacity was never reached");
  }

  @Test
  void namesTheUnboundedQueue() {
    check.fails(held(10, 11, true)).contains("pool \"pool-1-\" has an unbounded queue");
  }

  @Test
  void aHandoverIsNotAnExcess() {
    check.passes(held(10, 10, true).accepted(999).job(RETURNED, 1000, 1050).completed(1050));
  }

  @Test
  void tasksThatWaitOutsideThePoolsAreNoPass() {
    Story story = held(2, 2, true).accepted(1100).job(RETURNED, 1100, 1101).completed(5000);
    story
        .accepted(1200)
        .job(RETURNED, 1200, 1201)
        .completed(5000)
        .accepted(1300)
        .job(RETURNED, 1300, 1301)
        .completed(5000);
    check.cannotTell(story).contains("tasks wait outside the pools");
  }

  @Test
  void quickTasksBetweenTwoPollsAreNeitherAnExcessNorAProof() {
    Story story = new Story(Promises.capacity(3));
    for (int i = 0; i < 20; i++) {
      story.accepted(10 + 4 * i).completed(12 + 4 * i);
    }
    check.cannotTell(story).contains("somewhere from 0 to 20");
  }
}
