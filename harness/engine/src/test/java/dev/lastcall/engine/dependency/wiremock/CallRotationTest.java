package dev.lastcall.engine.dependency.wiremock;

import static dev.lastcall.engine.fault.Faults.ms;
import static dev.lastcall.engine.fault.Faults.startingAt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lastcall.engine.dependency.wiremock.CallRotation.Turn;
import dev.lastcall.engine.fault.Injection;
import dev.lastcall.scenario.Effect;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class CallRotationTest {

  @Property(seed = "1", tries = 200)
  void everyFaultGetsItsShare(
      @ForAll @IntRange(min = 5, max = 500) int errors,
      @ForAll @IntRange(min = 5, max = 490) int busy,
      @ForAll @IntRange(min = 5, max = 1000) int slow) {
    List<Turn> turns =
        turns(
            new Effect.Status(500, errors / 1000.0),
            new Effect.Status(503, busy / 1000.0),
            new Effect.Delay(ms(1), slow / 1000.0));
    int[] shares = {errors, busy, slow};
    for (int id : List.of(0, 1, 2)) {
      double dealt = turns.stream().filter(turn -> turn.faults().contains(id)).count();
      assertThat(dealt / turns.size()).isCloseTo(shares[id] / 1000.0, within(0.005));
    }
  }

  @Test
  void spreadsAShareRoundAShortCircle() {
    assertThat(turns(new Effect.Status(500, 0.3)))
        .extracting(turn -> turn.faults().size())
        .containsExactly(1, 0, 0, 1, 0, 0, 1, 0, 0, 0);
  }

  @Test
  void addsDelaysAndLetsTheLaterReplyWin() {
    var later = new Effect.Status(503, 1);
    assertThat(
            turns(
                new Effect.Status(500, 1),
                new Effect.Delay(ms(2), 1),
                later,
                new Effect.Delay(ms(3), 1)))
        .containsExactly(new Turn(5, later, List.of(2, 3, 1)));
  }

  private static List<Turn> turns(Effect... effects) {
    Map<Injection, Effect> all = new LinkedHashMap<>();
    for (Effect effect : effects) {
      all.put(new Injection(all.size(), startingAt(0, effect)), effect);
    }
    return CallRotation.of(all);
  }
}
