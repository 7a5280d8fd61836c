package dev.lastcall.engine.dependency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Outcomes;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One value of each effect and built-in source. Java 17 cannot check a chain of tests for a missed
 * case.
 */
public final class EveryCase {
  private EveryCase() {}

  public static List<Effect> effects() {
    Effect latency = new Effect.Latency(Duration.ofSeconds(1), Duration.ZERO);
    return of(
        Effect.class,
        List.of(
            new Effect.Delay(Duration.ofMillis(1), 1),
            new Effect.Status(500, 1),
            new Effect.Broken(Effect.Broken.Reply.EMPTY, 1),
            latency,
            new Effect.Bandwidth(1000),
            new Effect.Blackhole(),
            new Effect.Reset(),
            new Effect.Down(),
            new Effect.Curve(
                "a recording", List.of(new Effect.Curve.Step(Duration.ZERO, latency)))));
  }

  /** They read the dependencies "db", "web" and "bus". */
  public static List<Outcomes.Source> sources() {
    return of(
        Outcomes.Source.class,
        List.of(
            new Outcomes.Sql("select 1", "db"),
            new Outcomes.File("done.txt"),
            new Outcomes.Calls("web", null, null, null),
            new Outcomes.Messages("bus", "results", null, null, null),
            new Outcomes.Log("done ${id}"),
            new Outcomes.JsonLog("/id", null, Map.of()),
            new Outcomes.Response(),
            new Outcomes.Status("/jobs/${id}", null),
            new Outcomes.Callback(List::of)));
  }

  private static <T> List<T> of(Class<T> type, List<T> values) {
    assertThat(values)
        .<Class<?>>map(Object::getClass)
        .containsExactlyInAnyOrder(
            Stream.of(type.getNestHost().getNestMembers())
                .filter(it -> it.isRecord() && type.isAssignableFrom(it))
                .toArray(Class<?>[]::new));
    return values;
  }
}
