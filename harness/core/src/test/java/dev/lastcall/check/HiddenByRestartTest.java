package dev.lastcall.check;

import static dev.lastcall.check.Consumers.acknowledged;
import static dev.lastcall.check.Consumers.done;
import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.scenario.Carrier.KAFKA;
import static dev.lastcall.scenario.Carrier.RABBITMQ;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.Story;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.State;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Faults of a consumer that its broker and the next life make good. */
class HiddenByRestartTest {
  private final Judged succeed = new Judged("tasks-succeed");
  private final Judged repeats = new Judged("no-phantom-work");

  private static Story stoppedAt3s(Carrier broker, Expect expect) {
    return Story.consuming(broker, expect, Story.LOG).sigterm(3000, 5000).exit(3300, 143);
  }

  /** The second message waits for the restart, while later ones are done at once. */
  private static Story oneLeftLying(Carrier broker, long firstEnds) {
    Story story = done(stoppedAt3s(broker, Expect.NOTHING), broker, 100, firstEnds);
    acknowledged(
        story.accepted(200).outcome(State.HANDED_BACK, 3300).completed(4200), broker, 4210);
    done(story, broker, 2500, 2560);
    return done(story, broker, 2950, 3200).restart(3500, 4000);
  }

  @ParameterizedTest
  @EnumSource(names = {"KAFKA", "RABBITMQ"})
  void aMessageThatMuchLaterOnesOvertookEarnsNoPass(Carrier broker) {
    succeed.cannotTell(oneLeftLying(broker, 160)).contains("left 1 message unfinished", "201 ms");
  }

  @Test
  void aPartitionThatIsOnlyBehindPasses() {
    succeed.passes(oneLeftLying(KAFKA, 2800));
  }

  @Test
  void aDelayOnEveryCallExcusesNone() {
    succeed.cannotTell(oneLeftLying(KAFKA, 160).fault("delay 50 ms", 0, NEVER, true));
  }

  @Test
  void underAFaultThatSinglesTasksOutItIsListed() {
    Story story = oneLeftLying(KAFKA, 160).fault("status 500 on 5% of calls", 0, NEVER, true);

    succeed.passes(story);
    assertThat(Judge.judge(story.history()).notChecked())
        .anyMatch(it -> it.reason().contains("They may be stuck"));
  }

  @Test
  void aHarmlessDelayDoesNotExcuseMessagesThatTheStopFails() {
    Story story =
        stoppedAt3s(RABBITMQ, Expect.NOTHING).exit(4100, 143).fault("delay 300 ms", 0, NEVER, true);
    done(story, RABBITMQ, 100, 400);
    story.accepted(2800).handedOver(2802).outcome(State.FAILED, 4000);
    story.accepted(2900).handedOver(2902).outcome(State.FAILED, 4000);

    succeed
        .cannotTell(story)
        .contains("2 tasks failed as the target stopped", "do not dead-letter");
  }

  @Test
  void allowingRepeatsDoesNotAllowAQueueThatNeverEmpties() {
    Story story = stoppedAt3s(RABBITMQ, Expect.NOTHING.with(Expect::duplicates, true));
    done(story, RABBITMQ, 2900, 3200).restart(3500, 4000).handedOver(4010).completed(4100);
    repeats.notChecked(story);

    repeats.fails(story.leftInBroker()).contains("acknowledged none");
    repeats.cannotTell(done(story, RABBITMQ, 2950, 3210)).contains("still not acknowledged");
  }

  @Test
  void withNoStopItMayOnlyBeFillingABatch() {
    Story story = done(Story.consuming(RABBITMQ, Expect.NOTHING, Story.LOG), RABBITMQ, 100, 200);

    repeats.cannotTell(story.leftInBroker()).contains("acknowledged none", "in batches");
  }
}
