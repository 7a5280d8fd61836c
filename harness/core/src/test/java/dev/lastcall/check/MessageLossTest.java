package dev.lastcall.check;

import static dev.lastcall.check.Consumers.acknowledged;
import static dev.lastcall.check.Consumers.done;
import static dev.lastcall.check.Consumers.resumed;
import static dev.lastcall.check.Consumers.stopped;
import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.scenario.Carrier.KAFKA;
import static dev.lastcall.scenario.Carrier.RABBITMQ;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.Job;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Story;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.State;
import dev.lastcall.verdict.NotChecked;
import dev.lastcall.verdict.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MessageLossTest {
  private final Judged loss = new Judged("no-lost-tasks");

  @ParameterizedTest
  @EnumSource(names = {"KAFKA", "RABBITMQ"})
  void aConsumerThatLeavesTheRestToItsBrokerPasses(Carrier broker) {
    Story story = resumed(stopped(broker).accepted(2200), broker);

    assertThat(Judge.judge(story.history()).verdict()).isEqualTo(Verdict.PASS);
  }

  @Test
  void anOffsetCommittedWhileTheTaskWasQueuedNamesThePool() {
    Story story =
        stopped(KAFKA)
            .pool(NEVER, NEVER, NEVER)
            .accepted(1950)
            .handedOver(1952)
            .job(Job.Fate.QUEUED, NEVER, NEVER)
            .committed(1990);

    loss.fails(story)
        .contains("had their offset committed while the task was still queued on pool \"worker-");
  }

  @Test
  void adviceThatTwoCausesShareIsGivenOnce() {
    Story story = stopped(KAFKA).pool(NEVER, NEVER, NEVER);
    story.accepted(1950).handedOver(1952).job(Job.Fate.QUEUED, NEVER, NEVER).committed(1990);
    story.accepted(1960).handedOver(1962).job(Job.Fate.REFUSED, NEVER, 1963).committed(1990);

    loss.fails(story).contains("Take no more").containsOnlyOnce("Finish each message");
  }

  @Test
  void earlyCommitsAreListedOnlyIfTheyLostNothing() {
    Story story = stopped(KAFKA).accepted(500).handedOver(502).committed(600).completed(1000);
    assertThat(notChecked(story)).extracting(NotChecked::id).contains("no-lost-tasks");

    loss.fails(story.accepted(1950).handedOver(1952).committed(1990));
    assertThat(notChecked(story)).extracting(NotChecked::id).doesNotContain("no-lost-tasks");
  }

  @ParameterizedTest
  @EnumSource(names = {"KAFKA", "RABBITMQ"})
  void aRefusedHandOffThatIsAcknowledgedIsLost(Carrier broker) {
    Story story =
        stopped(broker)
            .pool(2010, NEVER, 2500)
            .accepted(1950)
            .handedOver(1952)
            .job(Job.Fate.REFUSED, NEVER, 1953);

    loss.fails(acknowledged(story, broker, 1990)).contains("though the task was refused by pool");
  }

  @ParameterizedTest
  @EnumSource(names = {"KAFKA", "RABBITMQ"})
  void aMessageThatIsGoneUndeliveredIsToldFromOneThatWasAcknowledged(Carrier broker) {
    loss.fails(acknowledged(stopped(broker).accepted(1950), broker, 1990))
        .contains("never delivered, and went from the broker");
    loss.fails(acknowledged(stopped(broker).accepted(1950).handedOver(1952), broker, 1990))
        .contains("with no outcome");
  }

  @Test
  void whatTheNextLifeNeverGetsIsToldFromWhatItNeverAcknowledges() {
    loss.fails(neverResumed()).contains("never delivered after the restart");
    loss.fails(neverResumed().handedOver(4100))
        .contains("was delivered after the restart, and neither finished nor acknowledged");
  }

  @Test
  void aBacklogThatTheNextLifeIsStillWorkingThroughIsNotLost() {
    Story story = neverResumed().accepted(2300).outcome(State.HANDED_BACK, 2600);
    story.handedOver(8000).completed(8500);

    loss.passes(story);
    assertThat(notChecked(story))
        .contains(
            new NotChecked("resumption", "1 message was still in the broker when settle ran out"));
  }

  @Test
  void anExitThatHappensToMissAnEarlyCommitEarnsNoPass() {
    Story story = killed().accepted(500).handedOver(502).committed(600).completed(1000);
    story.accepted(1900).handedOver(1902);

    loss.cannotTell(resumed(story, KAFKA)).contains("had their offset committed before their");
  }

  @Test
  void aCrashBeforeTheFirstCommitEarnsNoPass() {
    Story story = killed().accepted(500).handedOver(502).completed(1000).committed(4610);
    story.accepted(1900).handedOver(1902);

    loss.tooEasy(resumed(story, KAFKA)).contains("committed no offset of the load");
  }

  @Test
  void whatLastcallDidToTheBrokerIsListed() {
    Story story = done(killed(), KAFKA, 500, 1000).accepted(1900).handedOver(1902);
    resumed(story, KAFKA).intervened("it removed the member");

    loss.passes(story);
    assertThat(notChecked(story)).contains(new NotChecked("broker", "it removed the member"));
  }

  @Test
  void aDeadLetterHasFailed() {
    Story story = stopped(RABBITMQ).accepted(1200).handedOver(1202).outcome(State.FAILED, 1300);
    story.sighting(Sighting.Kind.DEAD_LETTERED, 1300, "queue \"dead\"");

    loss.passes(story);
    new Judged("tasks-succeed").fails(story).contains("dead-lettered to queue \"dead\"");
  }

  @Test
  void anOutcomeThatIsFollowedByADeadLetterIsDoubted() {
    Story story = done(stopped(RABBITMQ), RABBITMQ, 1200, 1300);
    story.sighting(Sighting.Kind.DEAD_LETTERED, 1400, "queue \"dead\"");

    loss.cannotTell(story).contains("though they were dead-lettered");
  }

  private static Story killed() {
    return Story.consuming(KAFKA, Expect.NOTHING, Story.LOG)
        .stop(Story.ending(2000L, "KILL", 5000, null), 2000, 2000)
        .exit(2005, 137);
  }

  private static Story neverResumed() {
    return stopped(RABBITMQ)
        .accepted(2200)
        .outcome(State.HANDED_BACK, 2600)
        .leftInBroker()
        .restart(3000, 4000)
        .mark(Mark.Kind.SETTLING, 4000)
        .mark(Mark.Kind.SETTLE_RAN_OUT, 9000);
  }

  private static List<NotChecked> notChecked(Story story) {
    return Judge.judge(story.history()).notChecked();
  }
}
