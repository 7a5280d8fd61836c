package dev.lastcall.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.Story;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class JudgeTest {

  @Test
  void aRunIsAsBadAsItsWorstCheck() {
    Supplier<Story> sound = () -> new Story().accepted(0).completed(5);
    assertThat(Judge.judge(sound.get().history()).verdict()).isEqualTo(Verdict.PASS);
    assertThat(Judge.judge(sound.get().fault("down", 0, 1, false).history()).verdict())
        .isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(Judge.judge(sound.get().fault("down", 0, 1, false).accepted(1).history()).verdict())
        .isEqualTo(Verdict.FAIL);
  }

  @Test
  void aCheckThatThrowsIsInconclusive() {
    Check broken =
        () -> {
          throw new ArithmeticException("by zero");
        };
    Judgement judgement =
        Judge.judge(
            new Story().accepted(0).completed(5).history(),
            List.of(
                new Judge.Listed("sound", NoLostTasks::new, Judge.Part.RUN, Judge.Lives.ALL),
                new Judge.Listed("broken", evidence -> broken, Judge.Part.RUN, Judge.Lives.ALL)));
    assertThat(judgement.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(judgement.finding("broken").message()).contains("by zero");
  }

  @Test
  void aRunThatWasCutShortNeitherPassesNorBlames() {
    Judgement judgement = Judge.judge(new Story().accepted(0).cutShort("db died").history());
    assertThat(judgement.findings())
        .extracting(Finding::verdict)
        .containsOnly(Verdict.INCONCLUSIVE, Verdict.SKIPPED);
    assertThat(judgement.finding("run-valid").message()).contains("db died");
    assertThat(judgement.lost()).isEmpty();
  }

  @Test
  void anEmptyRunNeverPasses() {
    assertThat(Judge.judge(new Story().history()).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
  }
}
