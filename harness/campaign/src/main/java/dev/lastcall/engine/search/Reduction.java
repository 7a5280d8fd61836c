package dev.lastcall.engine.search;

import dev.lastcall.scenario.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The ways to make a scenario smaller, in the order in which they are tried. */
enum Reduction {
  FEWER_FAULTS,
  FEWER_WORKLOADS,
  SHORTER_LOAD,
  LIGHTER_LOAD;

  private static final long SHORTEST_CUT_MILLIS = 250;

  /** Smaller scenarios, the boldest first. Some may break a rule. */
  Stream<Scenario> candidates(Scenario scenario) {
    return switch (this) {
      case FEWER_FAULTS -> sublists(scenario.faults()).map(scenario::withFaults);
      case FEWER_WORKLOADS ->
          sublists(scenario.workloads()).filter(w -> !w.isEmpty()).map(scenario::withWorkloads);
      case SHORTER_LOAD -> cuts(scenario.length().toMillis()).map(cut -> cut.apply(scenario));
      case LIGHTER_LOAD ->
          Stream.of(Loads.scaled(scenario, 0.5)).filter(half -> half.tasks() < scenario.tasks());
    };
  }

  /** Nothing, then each half, then all but one. */
  private static <T> Stream<List<T>> sublists(List<T> all) {
    int half = all.size() / 2;
    List<List<T>> parts =
        new ArrayList<>(List.of(List.of(), all.subList(0, half), all.subList(half, all.size())));
    for (int i = 0; i < all.size(); i++) {
      List<T> rest = new ArrayList<>(all);
      rest.remove(i);
      parts.add(rest);
    }
    return parts.stream().filter(part -> part.size() < all.size()).distinct();
  }

  /** Each half and then each quarter, the later ones first. */
  private static Stream<Splice> cuts(long millis) {
    List<Splice> cuts = new ArrayList<>();
    for (int parts = 2; parts <= 4 && millis / parts >= SHORTEST_CUT_MILLIS; parts *= 2) {
      for (int i = parts - 1; i >= 0; i--) {
        long end = i == parts - 1 ? millis : millis * (i + 1) / parts / 50 * 50;
        cuts.add(
            new Splice(Duration.ofMillis(millis * i / parts / 50 * 50), Duration.ofMillis(end)));
      }
    }
    return cuts.stream();
  }
}
