package dev.lastcall.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Micros;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Sight;
import dev.lastcall.history.Story;
import dev.lastcall.history.Task.Trouble;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Expect;
import dev.lastcall.verdict.NotChecked;
import java.util.List;
import org.junit.jupiter.api.Test;

class StreamEndsTest {
  private static final Sight RULED = Sight.plain(Sight.Kind.ENDING);

  private final Judged lost = new Judged("no-lost-tasks");
  private final Judged answers = new Judged("explicit-answers");

  private static Story stopped() {
    return new Story(Expect.NOTHING, RULED).sigterm(1000, 5000).exit(2000, 143).served(0, 800);
  }

  @Test
  void streamsThatFinishAfterTheSignalPass() {
    lost.passes(stopped().served(900, 1700)).contains("all 2 accepted");
  }

  @Test
  void aStreamThatTheStopEndsEarlyIsLost() {
    Story story =
        stopped()
            .pool(1000, 1000, 1020)
            .task(900, 1010, Answer.ACCEPTED, 200, Trouble.ENDED_EARLY)
            .job(Job.Fate.RETURNED, 900, 1000, 1010, null);

    lost.fails(story)
        .contains(
            "1 of 2 accepted tasks have no outcome",
            "had their stream ended early during shutdown",
            "their job on pool \"worker-\" was interrupted");
    answers.passes(story);
  }

  @Test
  void soIsOneThatEndsEarlyWithNoStop() {
    lost.fails(
            new Story(Expect.NOTHING, RULED)
                .served(0, 800)
                .task(900, 950, Answer.ACCEPTED, 200, Trouble.ENDED_EARLY))
        .contains("had their stream ended early: it closed in good order");
  }

  @Test
  void aStreamThatIsCutGotNoAnswer() {
    answers
        .fails(stopped().task(900, 2000, Answer.UNKNOWN, 200, Trouble.CUT))
        .contains("cut off in the middle of their reply");
  }

  private static Story sockets(String signal) {
    var load =
        new Plan.Load(
            "default", Carrier.WEBSOCKET, Expect.NOTHING, Story.RESPONSE, Micros.NEVER, List.of());
    return new Story(load)
        .stop(Story.ending(1000L, signal, 5000, null), 1000, 1000)
        .exit(1020, 143);
  }

  @Test
  void socketsThatOnlyTheirClientsClosedAreListed() {
    Story story = sockets("TERM").task(0, 1010, Answer.ACCEPTED, 1000, null).completed(1010);
    assertThat(Judge.judge(story.history()).notChecked())
        .anyMatch(it -> it.reason().contains("whose client stays"));

    story.task(5, 1002, Answer.ACCEPTED, 1001, null).completed(1002);
    assertThat(Judge.judge(story.history()).notChecked())
        .noneMatch(it -> it.reason().contains("whose client stays"));
  }

  @Test
  void aSocketThatTheStopClosesAtOnceEarnsThePass() {
    Story story = sockets("TERM").task(0, 1002, Answer.ACCEPTED, 1001, null).completed(1002);

    answers.passes(story);
    new Judged("exit-in-grace").passes(story);
  }

  @Test
  void aSocketNeedsAProperCloseUnlessItsTargetWasKilled() {
    answers
        .fails(sockets("TERM").task(0, 1020, Answer.UNKNOWN, 101, Trouble.CUT))
        .contains("1 ended with no close frame");
    answers
        .fails(sockets("TERM").task(0, 500, Answer.ERRORED, 1011, null))
        .contains("closed with the code 1011");
    answers.passes(sockets("KILL").task(0, 1020, Answer.UNKNOWN, 101, Trouble.CUT));
  }

  @Test
  void anHttp2StreamThatTheTargetResetWasTakenHoweverBriefly() {
    answers
        .fails(stopped().task(1999, 2000, Answer.UNKNOWN, 0, Trouble.ABORTED))
        .contains("cut off after the target had taken them");
  }

  @Test
  void aStreamWithNoRuleIsListedAsNotChecked() {
    Story story =
        new Story(Expect.NOTHING, Story.RESPONSE)
            .task(0, 800, Answer.ACCEPTED, 200, Trouble.STREAMED)
            .completed(800);

    assertThat(Judge.judge(story.history()).notChecked())
        .extracting(NotChecked::id)
        .contains("stream-ends");
    answers.passes(story);
  }
}
