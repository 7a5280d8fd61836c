package dev.lastcall.check;

import static dev.lastcall.check.Consumers.acknowledged;
import static dev.lastcall.check.Consumers.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.Fleet;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Sight;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Story;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.State;
import dev.lastcall.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(names = {"KAFKA", "RABBITMQ"})
class ReplicaConsumersTest {
  private final Judged loss = new Judged("no-lost-tasks");
  private final Judged repeats = new Judged("no-phantom-work");
  private final Carrier broker;

  ReplicaConsumersTest(Carrier broker) {
    this.broker = broker;
  }

  private Story rollout(Sight sight) {
    return Fleet.of(Story.consuming(broker, Expect.NOTHING, sight)).rolledOut("app-2.jar");
  }

  /** The probe follows each replica through a message, and the old ones across their stop. */
  private Story probed() {
    Story story = rollout(Story.FILE);
    long[] sent = {1800, 3800, 5000, 5100};
    for (int i = 0; i < sent.length; i++) {
      story.replica(i + 1).accepted(sent[i]).receivedMessage(sent[i] + 2).completed(sent[i] + 500);
      acknowledged(story, broker, sent[i] + 510);
    }
    return story.replica(1);
  }

  /** No probe, and a source that names no replica. */
  private Story unprobed() {
    Story story = rollout(Story.FILE);
    for (int replica = 1; replica <= 4; replica++) {
      story.replica(replica).probeGap("it is not a JVM");
    }
    return story.replica(1);
  }

  private Story unwitnessed(Story story, long sent) {
    if (broker == Carrier.RABBITMQ) {
      return done(story, broker, sent, sent + 500);
    }
    return story.accepted(sent).completed(sent + 500).committed(sent + 510);
  }

  private static void passes(Story story) {
    assertThat(Judge.judge(story.history()).findings())
        .allSatisfy(
            it -> assertThat(it.verdict()).as(it.message()).isIn(Verdict.PASS, Verdict.SKIPPED));
  }

  @Test
  void aSoundConsumerPassesAndMayLeaveAMessageToAnother() {
    passes(probed());
    Story story = probed().accepted(1900).receivedMessage(1902);
    passes(acknowledged(story.replica(3).receivedMessage(2700).completed(3000), broker, 3010));
  }

  @Test
  void aLostMessageNamesTheLastReplicaToTakeIt() {
    loss.fails(acknowledged(probed().accepted(1900).receivedMessage(1902), broker, 1910))
        .contains("with no outcome; last taken by replica 1 (old)");
    Story story = probed().accepted(1900).receivedMessage(1902).replica(3).receivedMessage(2700);
    loss.fails(acknowledged(story, broker, 2710)).contains("last taken by replica 3 (new)");
  }

  @Test
  void aMessageThatStaysInTheBrokerIsLost() {
    Story story = probed().replica(4).accepted(6000).receivedMessage(6002);
    loss.fails(story.outcome(State.HANDED_BACK, 9700).leftInBroker()).contains("replica 4 (new)");
    loss.fails(story.accepted(6100).outcome(State.HANDED_BACK, 9700).leftInBroker())
        .contains("2 of 6");
    assertThat(MessageCounts.of(new Ledger(story.history())))
        .contains(new MessageCounts(2, 1, 1, 0, 0, 0));
  }

  @Test
  void aRepeatAtTheStopIsToldFromOneInARebalance() {
    Story atStop = probed().accepted(1900).receivedMessage(1902).completed(2300);
    repeats
        .fails(atStop.replica(3).receivedMessage(2700).completed(3000))
        .contains(
            "taken by replica 1 (old), and done again by replica 3 (new)", "As a replica stops");
    Story inService = probed().replica(2).accepted(2100).receivedMessage(2102).completed(2300);
    repeats
        .fails(inService.replica(3).receivedMessage(2700).completed(3000))
        .contains("was not stopping, as in a rebalance");
  }

  /** Replica 1 has eight messages to do, and takes so many at a time. */
  private Story backlog(int atOnce) {
    Story story = Fleet.of(Story.consuming(broker, Promises.capacity(2), Story.LOG)).neverStopped();
    for (int i = 0; i < 8; i++) {
      long done = 1000 + 500L * i;
      story.accepted(0).receivedMessage(i < atOnce ? 10 : done - 500L * atOnce + 5).completed(done);
      acknowledged(story, broker, done + 2);
    }
    return story;
  }

  @Test
  void messagesThatAFullReplicaGaveBackDoNotCountAgainstItsCapacity() {
    Judged admission = new Judged("bounded-admission");
    admission.passes(backlog(2));
    admission.fails(backlog(6)).startsWith("replica 1: ");
    Story story = backlog(2);
    for (long at = 100; at < 700; at += 200) {
      story.replica(1).accepted(at).receivedMessage(at + 2);
      acknowledged(story.replica(2).receivedMessage(at + 10).completed(at + 150), broker, at + 152);
    }
    admission.passes(story);
    admission.passes(story.replica(1).sigterm(7000, 5000).exit(7100, 143));
  }

  @Test
  void withNoWitnessALossStillFailsAndNothingEarnsAPass() {
    Story story = unwitnessed(unwitnessed(unprobed(), 1800), 5000);
    loss.tooEasy(story).contains("no witness shows which replica");
    repeats.fails(story.completed(6000)).contains("a replica that no witness names");
    loss.fails(acknowledged(story.accepted(5500), broker, 5600)).contains("1 of 3");
  }

  @Test
  void aLogThatNamesEachTaskDoesForTheProbe() {
    Story story = unwitnessed(unprobed(), 1800).sighting(Sighting.Kind.NAMED, 1805, "");
    passes(unwitnessed(story.replica(3), 5000).sighting(Sighting.Kind.NAMED, 5005, ""));
  }
}
