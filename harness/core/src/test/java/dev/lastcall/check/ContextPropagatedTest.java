package dev.lastcall.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.Call;
import dev.lastcall.history.Story;
import org.junit.jupiter.api.Test;

class ContextPropagatedTest {
  private final Judged check = new Judged("context-propagated");

  private static Story one() {
    return new Story(Promises.context("X-Request-Id")).accepted(0);
  }

  @Test
  void aResumedTaskThatLacksTheHeaderIsNoPass() {
    Story story = one().call(0).sigterm(1000, 5000).exit(1100, 0).restart(1200, 1300);
    check.passes(story.call(0, 1400));
    check.cannotTell(story.call(Call.MISSING, 1500)).contains("1 call after the restart");
  }

  @Test
  void eachCallCarriesItsOwnValue() {
    check.passes(one().call(0).accepted(1).call(1));
    check.fails(one().call(Call.MISSING)).contains("X-Request-Id", "had no such header");
    check.fails(one().call(0).accepted(1).call(0)).contains("the call for t-1 had that of t-0");
    check.fails(one().call(0).call(Call.MISSING)).contains("look at retries");
    check.fails(one().call(Call.FOREIGN)).contains("leaked");
  }

  @Test
  void noCallIsNoPass() {
    check.cannotTell(one());
  }

  @Test
  void callsThatNameNoTaskAreListedAsNotChecked() {
    assertThat(Judge.judge(one().call(0).untiedCall().history()).notChecked())
        .anyMatch(
            item -> item.id().equals("context-propagated") && item.reason().startsWith("1 call"));
  }
}
