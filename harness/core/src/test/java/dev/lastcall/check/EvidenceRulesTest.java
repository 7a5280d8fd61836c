package dev.lastcall.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.History;
import dev.lastcall.history.Life;
import dev.lastcall.history.Outcome;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Span;
import dev.lastcall.history.Story;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** What must hold of every check, on sound and broken services alike. */
class EvidenceRulesTest {

  @Property(seed = "11", tries = 1000)
  void widerBoundsOnlyEverMakeAVerdictInconclusive(@ForAll long seed) {
    Random random = new Random(seed);
    Bounds narrow = new Bounds(random.nextInt(50), 50 + random.nextInt(50));
    Bounds wide =
        new Bounds(narrow.atLeast() - random.nextInt(50), narrow.atMost() + random.nextInt(50));
    long limit = random.nextInt(150) - 25L;
    assertThat(wide.within(limit)).isIn(narrow.within(limit), Verdict.INCONCLUSIVE);
  }

  @Property(seed = "12", tries = 1000)
  void pausesNeverTurnInconclusiveIntoPassOrFail(@ForAll long seed) {
    Random random = new Random(seed);
    Story story = RandomService.play(seed);
    if (random.nextBoolean()) {
      story.probeGap("it is off");
    }
    for (int round = 0; round < 3; round++) {
      Judgement before = Judge.judge(story.history());
      long from = random.nextInt(2000);
      if (random.nextInt(4) == 0) {
        story.freeze(from, from + 300 + random.nextInt(2000));
      } else {
        story.stall(from, from + 1 + random.nextInt(400));
      }
      Judgement after = Judge.judge(story.history());
      for (Finding finding : before.findings()) {
        assertThat(after.finding(finding.check()).verdict())
            .as("%s%nbecame%n%s", finding, after.finding(finding.check()))
            .isIn(finding.verdict(), Verdict.INCONCLUSIVE);
      }
    }
  }

  @Property(seed = "13", tries = 1000)
  void takingEvidenceAwayNeverTurnsAFailureIntoAPass(@ForAll long seed) {
    History whole = RandomService.play(seed).history();
    Judgement before = Judge.judge(whole);
    Random random = new Random(seed);
    for (History less :
        List.of(
            withoutProbe(whole),
            withFewerReadings(whole, random),
            withoutProbe(withFewerReadings(whole, random)))) {
      Judgement after = Judge.judge(less);
      before.findings().stream()
          .filter(finding -> finding.verdict() == Verdict.FAIL)
          .forEach(
              finding ->
                  assertThat(after.finding(finding.check()).verdict())
                      .as("%s%nbecame%n%s", finding, after.finding(finding.check()))
                      .isNotEqualTo(Verdict.PASS));
    }
  }

  @Test
  void theServicesFailEveryCheckThatTheyPromise() {
    assertThat(
            LongStream.range(0, 300)
                .mapToObj(seed -> Judge.judge(RandomService.play(seed * 7919).history()))
                .flatMap(judgement -> judgement.findings().stream()))
        .filteredOn(finding -> finding.verdict() == Verdict.FAIL)
        .extracting(Finding::check)
        .contains(
            "no-lost-tasks",
            "tasks-succeed",
            "no-phantom-work",
            "explicit-answers",
            "exit-in-grace",
            "bounded-admission",
            "bounded-rejections",
            "pool-terminated",
            "interrupts-honored",
            "intake-closed");
  }

  private static History withoutProbe(History h) {
    Life l = h.firstLife();
    Life blind =
        new Life(
            0,
            "",
            true,
            l.started(),
            l.ready(),
            l.terminating(),
            l.signal(),
            l.delivered(),
            l.killed(),
            l.exit(),
            ProbeEvidence.absent("it is off"),
            null);
    return with(h, List.of(blind), h.outcomes(), h.polls());
  }

  /** An outcome whose reading is taken away shows at the next one that is left. */
  private static History withFewerReadings(History h, Random random) {
    List<Span> polls =
        h.polls().stream()
            .filter(poll -> poll.from() > 5_000_000 || random.nextInt(3) == 0)
            .toList();
    List<Outcome> outcomes =
        h.plan().workloads().get(0).sight().timed()
            ? h.outcomes()
            : h.outcomes().stream()
                .map(
                    o ->
                        new Outcome(
                            o.task(),
                            o.state(),
                            polls.stream()
                                .mapToLong(Span::to)
                                .filter(to -> to >= o.seen())
                                .min()
                                .orElseThrow()))
                .toList();
    return with(h, h.lives(), outcomes, polls);
  }

  private static History with(
      History h, List<Life> lives, List<Outcome> outcomes, List<Span> polls) {
    return new History(
        h.plan(),
        h.provenance(),
        h.tolerances(),
        lives,
        h.tasks(),
        outcomes,
        h.wordings(),
        h.sightings(),
        polls,
        h.stalls(),
        h.freezes(),
        h.marks(),
        h.faults(),
        h.calls(),
        h.consumptions(),
        h.hold(),
        null);
  }
}
