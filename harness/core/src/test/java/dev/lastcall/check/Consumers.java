package dev.lastcall.check;

import dev.lastcall.history.Story;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.State;

/** Stories of a consumer that is signalled at 2 s, exits at 2.6 s and consumes again at 4 s. */
final class Consumers {
  private Consumers() {}

  /** Its first life does two messages well, one of them across the signal. */
  static Story stopped(Carrier broker, Expect expect) {
    Story story = Story.consuming(broker, expect, Story.LOG).sigterm(2000, 5000).exit(2600, 143);
    done(story, broker, 1000, 1500);
    return done(story, broker, 1900, 2400);
  }

  static Story stopped(Carrier broker) {
    return stopped(broker, Expect.NOTHING);
  }

  /** A message that is delivered at once, completed, and then acknowledged. */
  static Story done(Story story, Carrier broker, long sent, long finished) {
    story.accepted(sent).handedOver(sent + 2).completed(finished);
    return acknowledged(story, broker, finished + 10);
  }

  /** RabbitMQ does not show an acknowledgement: the message just never comes again. */
  static Story acknowledged(Story story, Carrier broker, long at) {
    return broker == Carrier.KAFKA ? story.committed(at) : story;
  }

  /** The last message was left to the broker, and the next life does it. */
  static Story resumed(Story story, Carrier broker) {
    story.outcome(State.HANDED_BACK, 2600).restart(3000, 4000).handedOver(4100).completed(4600);
    return acknowledged(story, broker, 4610);
  }
}
