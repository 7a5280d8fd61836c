package dev.lastcall.engine.compare;

import static dev.lastcall.engine.compare.Saved.clean;
import static dev.lastcall.engine.compare.Saved.described;
import static dev.lastcall.engine.compare.Saved.losing;
import static dev.lastcall.engine.compare.Saved.story;
import static dev.lastcall.report.compare.Change.NOT_COMPARED;
import static dev.lastcall.report.compare.Change.NO_WORSE;
import static dev.lastcall.report.compare.Change.WORSE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.History;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Provenance;
import dev.lastcall.report.compare.Change;
import dev.lastcall.report.compare.Comparison;
import dev.lastcall.report.compare.ComparisonText;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Stop;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComparerTest {
  private static final String ONE = "story/run-001";

  @TempDir Path folder;
  private Saved older;
  private Saved newer;

  @BeforeEach
  void nameTheFolders() {
    older = new Saved(folder.resolve("old"));
    newer = new Saved(folder.resolve("new"));
  }

  @Test
  void showsBothSidesAndPassesWithinTheSpread() {
    older.runs(story(300, 1000, 50), story(600, 2000, 50), story(900, 3000, 50));
    newer.runs(story(300, 1300, 50), story(600, 1900, 48), story(900, 3300, 51));

    assertThat(ComparisonText.terminal(compare()).replace(folder + "/", ""))
        .isEqualTo(
            """
            old: old
            new: new

            NO WORSE story
                                             old                   new
              verdicts                       3 pass                3 pass                   no worse
              lost tasks                     0                     0                        no worse
              rejections before the signal   16.7% (0% to 44.4%)   20% (0% to 43.3%)        no worse
              time to exit                   2 s (1 s to 3 s)      1.9 s (1.3 s to 3.3 s)   no worse
              margin                         8 s (7 s to 9 s)      8.1 s (6.7 s to 8.7 s)   no worse
              - Old build: app.jar, sha256:old. New build: app.jar, sha256:new.

            NO WORSE: 1 scenario no worse
            """);
  }

  @Test
  void oneRunOnEachSideShowsOnlyALargeChange() {
    older.runs(story(500, 200, 100));
    newer.runs(story(500, 700, 100));
    assertIs(NO_WORSE, "one pair of runs");

    newer.runs(story(500, 1200, 100));
    assertIs(WORSE, "The time to exit rose from 200 ms to 1.2 s.");
  }

  @Test
  void aStalledHarnessDoesNotMakeTheTargetSlower() {
    older.runs(story(1000, 200, 100));
    newer.runs(story(1000, 950, 100).stall(1300, 1500).stall(1700, 1720));
    assertIs(NO_WORSE);
  }

  @Test
  void aStallAndAFreezeAtTheSameTimeExcuseItOnce() {
    older.runs(story(1000, 200, 100));
    newer.runs(story(1000, 950, 100).stall(1300, 1420).freeze(1300, 1420));
    assertIs(WORSE);
  }

  @Test
  void theSameBuildIsNeverCalledSlower() {
    older.runs(story(500, 200, 100));
    newer = new Saved(folder.resolve("again/old")).runs(story(500, 3000, 100));
    assertIs(NOT_COMPARED, "Neither the build nor the scenario has changed");
  }

  @Test
  void oneNewLossIsWorse() {
    older.runs(clean(300), clean(600));
    newer.runs(clean(300)).run("story/run-002", losing(600, 1));
    assertIs(
        WORSE, "1 in 1 run", "no-lost-tasks fails in 1 of 2 new runs, and in no old one. run-002");
  }

  @Test
  void anOldFailureIsNoWorseUntilItGrowsOrAnotherJoinsIt() {
    older.run(ONE, losing(600, 10));
    newer.run(ONE, losing(600, 12));
    assertIs(NO_WORSE, "The new runs fail no-lost-tasks.", "the new runs fail in 1 scenario");

    newer.run(ONE, losing(600, 50));
    assertIs(WORSE, "The lost tasks rose");

    newer.runs(clean(600).exit(1600, 1));
    assertIs(WORSE, "exit-in-grace fails");
  }

  @Test
  void aMendedFailureIsNoWorse() {
    older.run(ONE, losing(600, 10));
    newer.runs(clean(600));
    assertIs(NO_WORSE);
  }

  @Test
  void rejectionsAreComparedAtTheSameSignalOnly() {
    older.runs(story(300, 1000, 30), story(400, 1000, 30));
    newer.runs(story(300, 1000, 30), story(950, 1000, 30));
    assertIs(NO_WORSE, "Only 1 pair could be formed");

    older.runs(story(950, 1000, 60), story(900, 1000, 60));
    newer.runs(story(950, 1000, 30), story(900, 1000, 30));
    assertIs(
        WORSE, "The rejections before the signal rose in 2 of 2 pairs", "35 tasks to 65 tasks");
  }

  @Test
  void aSlowRunWithNoTwinIsNotPassedOver() {
    older.runs(clean(300), clean(400));
    newer.runs(clean(300), story(900, 6000, 100));
    assertIs(NOT_COMPARED, "run-002 has more time to exit", "--seed");
  }

  @Test
  void anAimedRunsVerdictCountsAndItsFiguresDoNot() {
    older.runs(clean(500)).run("story/aimed-01", clean(600).history());
    newer.runs(clean(500)).run("story/aimed-01", story(600, 9000, 5).history());
    assertIs(NO_WORSE, "2 pass (1 aimed)");

    newer.run("story/aimed-01", losing(600, 1));
    assertIs(WORSE, "aimed-01: 1 of 60");
  }

  @Test
  void aimedRunsOnOneSideOnlyHaveNothingToBeComparedWith() {
    older.runs(clean(500));
    newer.runs(clean(500)).run("story/aimed-01", clean(600).history());
    assertIs(NO_WORSE);
    assertThat(Comparer.compare(newer.folder(), older.folder()).change()).isEqualTo(NOT_COMPARED);

    newer.run("story/aimed-01", losing(600, 1));
    assertIs(NOT_COMPARED, "no old run was aimed");
  }

  @Test
  void anotherLoadFaultOrStopIsNotCompared() {
    older.runs(clean(500));
    newer.runs(clean(500).rejected(1000));
    assertIs(NOT_COMPARED, "The load differs. Old: 100 tasks over 5 s. New: 101 tasks over 5 s.");

    newer.runs(clean(500).fault("delay 1 s", 100, 200, true));
    assertIs(NOT_COMPARED, "The faults differ.", "delay 1 s");

    newer.runs(clean(500).sigterm(500, 20_000));
    assertIs(NOT_COMPARED, "The stop or the replicas differ.", "grace of 20 s");

    newer.run(ONE, losing(700, 1));
    assertIs(NOT_COMPARED, "The signal came at another time.", "The new runs fail no-lost-tasks.");
  }

  @Test
  void settingsMayDifferButTheWordsOfAFaultMayNot() {
    older.run(ONE, described(clean(500).history(), "For 1 s.", "A=1", "POOL=4"));
    newer.run(ONE, described(clean(500).history(), "For 1 s.", "A=1", "POOL=8"));
    assertIs(NO_WORSE, "Set only in the old runs: POOL=4\n", "Set only in the new runs: POOL=8\n");

    newer.run(ONE, described(clean(500).history(), "For 2 s."));
    assertIs(NOT_COMPARED, "The faults differ. Old: For 1 s. New: For 2 s.");
  }

  @Test
  void otherPromisesLeaveOnlyLossesAndFiguresToCompare() {
    Expect lax = Expect.NOTHING.with(Expect::failed, 0.5);
    older.runs(clean(500));
    newer.runs(story(lax, 500, 1000, 100));
    assertIs(NOT_COMPARED, "The promises differ in expect.failed");

    newer.runs(story(lax, 500, 5000, 100));
    assertIs(WORSE, "The time to exit rose");
  }

  @Test
  void newRunsThatSawOrShowedLessAreNotCalledNoWorse() {
    History clean = clean(500).history();
    older.run(ONE, clean);
    newer.runs(clean(500).late(400));
    assertIs(NOT_COMPARED, "run-valid is inconclusive", "nothing to pair for time to exit");

    newer.runs(clean(500).cutShort("Ctrl-C"));
    assertIs(NOT_COMPARED, "Every new run was cut short");

    Plan.Ending never = clean.plan().stop().with(Plan.Ending::restart, Stop.Restart.NEVER);
    newer.run(ONE, clean.with(History::plan, clean.plan().with(Plan::stop, never)));
    assertIs(NOT_COMPARED, "Only the old runs could see whether handed-back work is resumed.");

    newer.run(ONE, Saved.with(clean, it -> it.with(Provenance::runtime, "container")));
    assertIs(NOT_COMPARED, "the container runtime");
  }

  @Test
  void scenariosAreMatchedByNameAndTheirNamesStayText() {
    History clean = clean(500).history();
    History other = clean.with(History::plan, clean.plan().with(Plan::name, "<b>|\u001b[2J"));
    older.run("a", clean).run("b", other);
    newer.run("c", clean);
    assertIs(
        NOT_COMPARED,
        "NO WORSE story",
        "NOT COMPARED <b>|\\u001b[2J",
        "The new folder has no run of this scenario.");
    assertThat(ComparisonText.markdown(compare()))
        .startsWith("## NOT COMPARED: 1 scenario not compared, 1 scenario no worse\n")
        .contains(
            "\n### NOT COMPARED: `<b>|\\u001b[2J`\n",
            "| old | new |  |\n| --- | --- | --- | --- |\n",
            "| time to exit | 1 s | no run | not compared |");

    assertThat(Comparer.compare(older.folder().resolve("b"), newer.folder().resolve("c")).change())
        .isEqualTo(NO_WORSE);
  }

  private Comparison compare() {
    return Comparer.compare(older.folder(), newer.folder());
  }

  private void assertIs(Change change, String... texts) {
    Comparison comparison = compare();
    String text = ComparisonText.terminal(comparison);
    assertThat(comparison.change()).as(text).isEqualTo(change);
    for (String each : texts) {
      assertThat(text).contains(each);
    }
  }
}
