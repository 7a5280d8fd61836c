package dev.lastcall.check;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Story;
import dev.lastcall.scenario.Expect;
import org.junit.jupiter.api.Test;

class BrokenOffRepliesTest {
  private final Judged answers = new Judged("explicit-answers");

  /** Replies take 0.5 to 1.5 s and differ in size. The signal comes at 3 s. */
  private static Story streaming() {
    Story story = new Story(Expect.NOTHING, Story.RESPONSE).sigterm(3000, 5000).exit(4500, 143);
    return story.replied(0, 500, 100).replied(100, 1600, 400).replied(200, 1200, 250);
  }

  @Test
  void repliesThatAllEndWithTheDrainWindowAreDoubted() {
    Story story = streaming();
    for (long sent = 2400; sent < 3000; sent += 150) {
      story.replied(sent, 3500, 200);
    }

    answers.cannotTell(story).contains("the last 4 replies", "500 ms after SIGTERM");
  }

  @Test
  void repliesThatEndOneByOnePass() {
    Story story = streaming();
    for (long sent = 2400; sent < 3000; sent += 150) {
      story.replied(sent, sent + 1000, 200);
    }

    answers.passes(story);
  }

  @Test
  void aBurstMayEndTogether() {
    Story story = streaming();
    for (int i = 0; i < 4; i++) {
      story.replied(2900, 3900, 200);
    }

    answers.passes(story);
  }

  private static Story interruptedHandler(Story story) {
    return story.job(Job.Fate.RETURNED, 2902, 3600, 3602, null).woken().untagged();
  }

  @Test
  void aSuccessAsItsHandlerIsInterruptedIsDoubted() {
    Story story = streaming().pool(3000, 3600, 3610).replied(2900, 3603, 200);

    answers.cannotTell(interruptedHandler(story)).contains("just as an interrupt", "503");
  }

  @Test
  void aHandlerThatIsInterruptedAndSaysSoPasses() {
    Story story = streaming().pool(3000, 3600, 3610).replied(2890, 3601, 200);

    answers.passes(interruptedHandler(story.task(2900, 3603, Answer.REJECTED, 503, null)));
  }
}
