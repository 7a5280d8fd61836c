package dev.lastcall.check;

import static dev.lastcall.history.Job.Fate.RETURNED;
import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Sight;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Story;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Stop;
import dev.lastcall.verdict.NotChecked;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class BlindSpotsTest {

  private static Map<String, String> notChecked(Story story) {
    return Judge.judge(story.history()).notChecked().stream()
        .collect(Collectors.toMap(NotChecked::id, NotChecked::reason));
  }

  @Test
  void everyCheckThatIsOffIsListedWithItsReason() {
    assertThat(notChecked(new Story().accepted(0).completed(5)))
        .containsEntry("bounded-admission", "expect.capacity is not set")
        .doesNotContainKey("no-lost-tasks");
    new Judged("no-lost-tasks").notChecked(new Story(Expect.NOTHING, Story.RESPONSE).served(0, 5));
    new Judged("explicit-answers").notChecked(new Story(Promises.lenient(1, false)).accepted(0));
  }

  @Test
  void saysWhetherAndForHowLongRepeatsWereWatched() {
    assertThat(
            notChecked(new Story(Expect.NOTHING, Story.SQL).accepted(0).completed(5))
                .get("repeats"))
        .contains("outcomes.once");
    assertThat(
            notChecked(new Story(Expect.NOTHING, Story.LOG).accepted(0).completed(500).endsAt(2500))
                .get("repeats"))
        .contains("only 2 s after");
  }

  @Test
  void handedBackWorkIsListedUnlessItWasTakenUp() {
    Supplier<Story> left =
        () ->
            new Story()
                .sigterm(1000, 5000)
                .exit(2000, 0)
                .accepted(900)
                .outcome(State.HANDED_BACK, 1500);
    assertThat(notChecked(left.get())).containsKey("resumption");
    assertThat(notChecked(left.get().restart(2100, 2200).completed(2500)))
        .doesNotContainKey("resumption");
  }

  @Test
  void anOutcomeNeedsASecondWitnessToBeKnownToFollowTheWork() {
    Supplier<Story> logged =
        () ->
            new Story(Expect.NOTHING, Story.LOG)
                .pool(NEVER, NEVER, NEVER)
                .accepted(0)
                .job(RETURNED, 0, 500);
    assertThat(notChecked(logged.get().completed(500))).doesNotContainKey("outcome-timing");
    assertThat(notChecked(logged.get().completed(5))).containsKey("outcome-timing");
    assertThat(notChecked(logged.get().completed(500).probeGap("it is off")))
        .containsKey("outcome-timing");
    Story withOnce =
        new Story(Expect.NOTHING, new Sight(Sight.Kind.LOG, true, false, true, 0, null))
            .probeGap("it is off")
            .accepted(0)
            .sighting(Sighting.Kind.ONCE, 400, "")
            .completed(500);
    assertThat(notChecked(withOnce)).doesNotContainKey("outcome-timing");
  }

  @Test
  void listsWhatAManifestSaidAndWasNotApplied() {
    Plan.Ending pod =
        new Plan.Ending(
            Duration.ofSeconds(1),
            "TERM",
            Duration.ofSeconds(5),
            Stop.Restart.NEVER,
            Duration.ZERO,
            List.of("env DB_URL"));
    assertThat(notChecked(new Story().stop(pod, 1000, 1000).exit(2000, 0)))
        .containsEntry("manifest", "not applied: env DB_URL");
  }

  @Test
  void aCompletionAfterAFailedCallIsListed() {
    Story story =
        new Story(Expect.NOTHING, Story.LOG)
            .accepted(0)
            .sighting(Sighting.Kind.FAILED_CALL, 5, "mail")
            .completed(10);
    assertThat(notChecked(story).get("outcome-timing"))
        .contains("the last call to mail failed", "outcomes.once");
  }

  @Test
  void tasksOfManySizesHideOneThatTheStopCutShort() {
    Story story =
        new Story()
            .accepted(0)
            .completed(5)
            .sighting(Sighting.Kind.MORE_CALLS, 9, "PUT /part on store");
    assertThat(notChecked(story).get("outcome-timing")).doesNotContain("PUT /part");
    assertThat(notChecked(story.sigterm(1000, 5000).exit(1100, 0)).get("outcome-timing"))
        .contains("differ in how often they call PUT /part on store");
  }

  @Test
  void saysWhatWasTakenOnTrust() {
    Story givenUp =
        new Story()
            .fault("delay", 0, 2000, true)
            .sigterm(1000, 5000)
            .exit(1100, 0)
            .accepted(0)
            .completed(100)
            .accepted(900)
            .outcome(State.FAILED, 1001);
    assertThat(notChecked(givenUp).get("tasks-succeed"))
        .contains("1 task failed", "The stop may have failed 1");
    Story retried =
        new Story()
            .pool(NEVER, NEVER, NEVER)
            .accepted(0)
            .job(Job.Fate.THREW, 0, NEVER, 50, "java.io.IOException")
            .job(RETURNED, 60, 100)
            .completed(100);
    assertThat(notChecked(retried).get("outcome-timing"))
        .contains("1 task was completed although a job threw");
    Story hurried =
        new Story(Expect.NOTHING, Story.LOG)
            .sigterm(1000, 5000)
            .exit(1100, 0)
            .accepted(0)
            .completed(600)
            .accepted(900)
            .completed(1010);
    assertThat(notChecked(hurried).get("outcome-timing"))
        .contains("1 task was completed after the signal", "cut short");
    assertThat(notChecked(hurried).get("effects")).contains("the target's own word");
    Story skipped = new Story().accepted(0).completed(5).sighting(Sighting.Kind.NO_CALL, 9, "mail");
    assertThat(notChecked(skipped).get("outcome-timing")).contains("left out", "mail");
    Story kept = new Story().accepted(0).completed(5).rejected(1).outcome(State.HANDED_BACK, 3);
    assertThat(notChecked(kept).get("no-phantom-work")).contains("1 rejected task was left");
    Story unframed =
        new Story(Expect.NOTHING, Story.RESPONSE)
            .task(0, 5, Answer.ACCEPTED, 200, Task.Trouble.UNFRAMED);
    assertThat(notChecked(unframed).get("explicit-answers")).contains("taken as whole");
  }
}
