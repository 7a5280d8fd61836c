package dev.lastcall.engine.dependency.wiremock;

import dev.lastcall.engine.fault.FaultChange;
import dev.lastcall.engine.fault.Injection;
import dev.lastcall.scenario.Effect;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Deals the calls among the faults: calls take these turns in a circle. */
final class CallRotation {
  private static final int MOST = (int) Math.round(1 / FaultChange.SMALLEST_SHARE);
  private static final double GOLDEN = 0.618;

  /**
   * What happens to a call.
   *
   * @param reply what replaces the stub's reply
   * @param faults the ids of the faults that the call meets
   */
  record Turn(long delayMillis, @Nullable Effect reply, List<Integer> faults) {
    static final Turn PLAIN = new Turn(0, null, List.of());

    private Turn with(Injection injection, Effect effect) {
      List<Integer> met = Stream.concat(faults.stream(), Stream.of(injection.id())).toList();
      if (effect instanceof Effect.Delay delay) {
        return new Turn(delayMillis + delay.by().toMillis(), reply, met);
      }
      return reply == null ? new Turn(delayMillis, effect, met) : this;
    }
  }

  /**
   * The shortest circle that gives each effect its share. Delays add up. Replies take different
   * calls while there are enough, and then the fault that began last wins.
   */
  static List<Turn> of(Map<Injection, Effect> effects) {
    int size = size(effects.values());
    Turn[] places = new Turn[size];
    Arrays.fill(places, Turn.PLAIN);
    var order = new ArrayList<>(effects.entrySet());
    Collections.reverse(order);
    order.sort(Comparator.comparing(entry -> entry.getValue() instanceof Effect.Delay));
    int next = 0;
    for (var entry : order) {
      for (long left = Math.round(entry.getValue().share() * size); left > 0; left--) {
        places[next] = places[next].with(entry.getKey(), entry.getValue());
        next = (next + 1) % size;
      }
    }
    int stride = stride(size);
    return IntStream.range(0, size).mapToObj(turn -> places[turn * stride % size]).toList();
  }

  private static int size(Collection<Effect> effects) {
    return IntStream.range(1, MOST)
        .filter(size -> effects.stream().allMatch(effect -> fits(effect.share(), size)))
        .findFirst()
        .orElse(MOST);
  }

  /** Within half a percentage point, and within a twentieth of the share. */
  private static boolean fits(double share, int size) {
    return Math.abs(Math.round(share * size) / (double) size - share) < Math.min(0.005, share / 20);
  }

  /** A step that visits every place once, and spreads neighbours evenly round the circle. */
  private static int stride(int size) {
    int stride = (int) Math.round(size * GOLDEN);
    while (!BigInteger.valueOf(stride).gcd(BigInteger.valueOf(size)).equals(BigInteger.ONE)) {
      stride++;
    }
    return stride;
  }
}
