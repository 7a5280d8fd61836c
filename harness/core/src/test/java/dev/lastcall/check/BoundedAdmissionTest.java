package dev.lastcall.check;

import static dev.lastcall.history.Job.Fate.RETURNED;
import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Story;
import dev.lastcall.history.Task;
import java.util.function.Function;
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
      story.accepted(i).completed(1000 + 200L * i);
      if (probe) {
        story.job(RETURNED, i, 1000 + 200L * i);
      }
    }
    return story;
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theCapacityMayBeReachedAndNotPassed(boolean probe) {
    check.passes(held(10, 10, probe).rejected(500));
    check
        .fails(held(10, 12, probe))
        .contains("tasks were running or waiting at once; the capacity is 10");
    check.tooEasy(held(10, 9, probe)).contains("the capacity was never reached");
    check.tooEasy(held(10, 10, probe)).contains("no task came while all 10 places were taken");
  }

  @Test
  void tasksThatAWorkerHoldsOutOfTheProbesSightAreCountedFromOutside() {
    Story story = held(10, 6, true);
    for (int i = 0; i < 4; i++) {
      story.accepted(10 + i).job(RETURNED, 10 + i, 20 + i).completed(1000);
    }
    check.passes(story.rejected(500)).contains("seen from outside");
  }

  @Test
  void aBriefExcessIsNoPassIfNoHandoverExplainsIt() {
    Function<Integer, Story> twelveUntil =
        end -> {
          Story story = new Story(Promises.capacity(10), Story.LOG).probeGap("it is not a JVM");
          for (int i = 0; i < 12; i++) {
            story.accepted(i < 10 ? i : 100).completed(i < 2 ? end : 1000);
          }
          return story.rejected(500);
        };
    check.passes(twelveUntil.apply(110));
    check.cannotTell(twelveUntil.apply(300)).contains("to 12; the capacity is 10");
  }

  @Test
  void rejectingOnlyAboveTheCapacityIsNoPassThoughNoExcessIsProved() {
    Function<Integer, Story> admitting =
        places -> {
          Story story = new Story(Promises.capacity(10), Story.LOG);
          for (int i = 0; i < places; i++) {
            story.accepted(i).completed(40 + i);
          }
          return story.rejected(30);
        };
    check.passes(admitting.apply(10)).startsWith("seen from outside");
    check.cannotTell(admitting.apply(11)).contains("to 11");
  }

  @Test
  void requestsThatMetAClosedListenerTakeNoPlaceButThoseThatWereHeldDo() {
    Function<Integer, Story> cutAfter =
        wait -> {
          Story story = new Story(Promises.capacity(10), Story.LOG).probeGap("it is not a JVM");
          story.sigterm(600, 5000).exit(2100, 0).forwarded();
          for (int i = 0; i < 10; i++) {
            story.accepted(i).completed(2000);
          }
          story.rejected(500);
          for (int at = 700; at < 1000; at += 100) {
            story.task(at, at + wait, Answer.UNKNOWN, 0, Task.Trouble.CUT);
          }
          return story;
        };
    check.passes(cutAfter.apply(1));
    check.cannotTell(cutAfter.apply(400)).contains("to 13; the capacity is 10");
  }

  @Test
  void resultsThatAreWrittenInBatchesAreNoExcess() {
    Story story = new Story(Promises.capacity(3));
    for (int at = 0; at < 2000; at += 50) {
      story.accepted(at).completed((at / 500 + 1) * 500L);
    }
    check.cannotTell(story);
  }

  @Test
  void namesTheUnboundedQueue() {
    check.fails(held(10, 12, true)).contains("pool \"pool-1-\" has an unbounded queue");
  }

  @Test
  void aHandoverIsNotAnExcess() {
    check.passes(held(10, 10, true).accepted(999).job(RETURNED, 1000, 1050).completed(1050));
  }

  @Test
  void tasksThatWaitOutsideThePoolsAreNoPass() {
    Story story = held(2, 0, true);
    for (int i = 0; i < 5; i++) {
      story.accepted(10L * i).job(RETURNED, 10L * i, 10L * i + 1).completed(1000 + 500L * i);
    }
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
