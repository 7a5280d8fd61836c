package dev.lastcall.check;

import static dev.lastcall.check.Consumers.acknowledged;
import static dev.lastcall.check.Consumers.done;
import static dev.lastcall.check.Consumers.resumed;
import static dev.lastcall.check.Consumers.stopped;
import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.scenario.Carrier.KAFKA;
import static dev.lastcall.scenario.Carrier.RABBITMQ;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Story;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Expect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The checks other than loss, on a target that takes its tasks from a broker. */
class ConsumerChecksTest {
  private final Judged repeats = new Judged("no-phantom-work");
  private final Judged admission = new Judged("bounded-admission");
  private final Judged intake = new Judged("intake-closed");
  private final Judged answers = new Judged("explicit-answers");

  @Test
  void aMissingLastCommitShowsAsRepeats() {
    repeats
        .fails(doneAgain(KAFKA))
        .contains("with no commit before the exit", "before the consumer closes");
  }

  @Test
  void aChannelClosedBeforeTheDrainIsNamed() {
    repeats
        .fails(doneAgain(RABBITMQ).absent(2010, 4000))
        .contains("was finished after the target had closed its channel", "drain the pool");
  }

  @Test
  void aConsumerThatWasThrownOutBeforeTheSignalIsNamed() {
    Story story = done(stopped(KAFKA), KAFKA, 100, 200).handedOver(900).completed(950);

    repeats.fails(story.absent(600, 880)).contains("left its group", "Never block the thread");
  }

  @ParameterizedTest
  @EnumSource(names = {"KAFKA", "RABBITMQ"})
  void whatWaitsInTheBrokerIsNotHeld(Carrier broker) {
    admission.passes(burst(broker, 2, 2)).contains("left messages in the broker");
  }

  @ParameterizedTest
  @EnumSource(names = {"KAFKA", "RABBITMQ"})
  void whatWasDeliveredIsHeld(Carrier broker) {
    admission.fails(burst(broker, 2, 10)).contains(broker == KAFKA ? "Pause" : "basicQos");
  }

  @Test
  void whatWaitsInFrontOfThePoolIsCounted() {
    Story story = Story.consuming(RABBITMQ, Promises.capacity(2), Story.LOG);
    story.pool(NEVER, NEVER, NEVER);
    for (long start = 102; start < 2000; start += 400) {
      story.accepted(100).handedOver(102).job(Job.Fate.RETURNED, start, start + 400);
      story.submitted(start).completed(start + 400);
    }

    admission.fails(story).contains("4 were delivered, and waited in the client before any pool");
  }

  @Test
  void aLoadThatFitsTheCapacityProvesNothing() {
    admission.tooEasy(burst(RABBITMQ, 10, 10));
  }

  @Test
  void kafkaShowsWhatIsHeldOnlyThroughTheProbe() {
    admission.cannotTell(burst(KAFKA, 2, 2).probeGap("it is off")).contains("needs the probe");
  }

  @ParameterizedTest
  @EnumSource(names = {"KAFKA", "RABBITMQ"})
  void intakeIsWhatTheTargetTakesAndNotWhatTheBrokerConfirms(Carrier broker) {
    Expect soon = Promises.intake(100);

    intake.passes(resumed(stopped(broker, soon).accepted(2300), broker));
    intake.fails(done(stopped(broker, soon), broker, 2400, 2550)).contains("taken from the broker");
  }

  @Test
  void aConsumerThatDiedLongBeforeTheSignalEarnsNoPass() {
    Story story = Story.consuming(RABBITMQ, Expect.NOTHING, Story.LOG);
    done(story.sigterm(9000, 5000).exit(9100, 143), RABBITMQ, 100, 200).absent(300, NEVER);
    story.accepted(400).restart(9500, 10_000).handedOver(10_010).completed(10_100);

    new Judged("tasks-succeed").cannotTell(story).contains("finished no message", "did not come");
  }

  @Test
  void aMessageThatNoQueueTookIsNotAnswered() {
    answers.passes(stopped(RABBITMQ));
    answers
        .fails(stopped(RABBITMQ).task(2700, 2701, Answer.ERRORED, 0, Task.Trouble.UNROUTED))
        .contains("was taken by no queue");
    answers.notChecked(stopped(KAFKA));
  }

  @Test
  void aBrokerThatDoesNotConfirmIsNotTheTargetsFault() {
    Story story = stopped(RABBITMQ).task(1200, 1900, Answer.UNKNOWN, 0, Task.Trouble.HUNG);

    answers.passes(story);
    new Judged("run-valid").cannotTell(story).contains("a broker did not confirm 1 message");
  }

  private static Story doneAgain(Carrier broker) {
    Story story = stopped(broker).accepted(1950).handedOver(1952).completed(2450);
    return acknowledged(story.restart(3000, 4000).handedOver(4100).completed(4600), broker, 4610);
  }

  /** Ten messages come at once. The target does one every 400 ms, and takes so many ahead. */
  private static Story burst(Carrier broker, int capacity, int prefetch) {
    Story story = Story.consuming(broker, Promises.capacity(capacity), Story.LOG);
    for (int i = 0; i < 10; i++) {
      long finished = 500 + 400L * i;
      story.accepted(100).handedOver(i < prefetch ? 102 : finished - 400L * prefetch + 5);
      acknowledged(story.completed(finished), broker, finished + 3);
    }
    return story;
  }
}
