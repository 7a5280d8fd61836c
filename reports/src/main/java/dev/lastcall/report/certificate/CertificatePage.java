package dev.lastcall.report.certificate;

import dev.lastcall.report.figures.Ending;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code certificate.html}. The template calls the methods of these records by name. */
record CertificatePage(Certificate certificate) {

  String title() {
    return certificate.scenarios().stream()
        .flatMap(
            it ->
                Stream.concat(
                    Stream.of(it.artifact()),
                    Stream.ofNullable(it.rollout()).map(CertifiedReplicas.Rollout::artifact)))
        .distinct()
        .collect(Collectors.joining(", "));
  }

  record Tile(Object value, String name) {}

  List<Tile> tiles() {
    TaskCounts tasks = certificate.tasks();
    int runs = certificate.allRuns().size();
    List<Tile> tiles = new ArrayList<>();
    tiles.add(new Tile(runs, runs == 1 ? "run passed" : "runs passed"));
    tiles.add(new Tile(tasks.accepted(), "tasks accepted"));
    tiles.add(new Tile(tasks.completed(), "completed"));
    tiles.add(new Tile(tasks.count(Ending.FAILED), "failed"));
    Exits exits = certificate.exits().orElse(null);
    if (exits != null) {
      tiles.add(new Tile(Words.time(exits.worst()), "worst time to exit"));
      tiles.add(new Tile(Words.time(exits.smallestMargin()), "smallest margin"));
    }
    return tiles;
  }

  /** Each build once, with the scenarios that ran it if there are several builds. */
  List<List<Fact>> builds() {
    Map<List<Fact>, List<String>> names = new LinkedHashMap<>();
    for (CertifiedScenario scenario : certificate.scenarios()) {
      names
          .computeIfAbsent(BuildFacts.of(scenario), none -> new ArrayList<>())
          .add(scenario.name());
    }
    return names.entrySet().stream()
        .map(
            build ->
                names.size() == 1
                    ? build.getKey()
                    : Stream.concat(
                            Stream.of(Fact.of("In", String.join(", ", build.getValue()))),
                            build.getKey().stream())
                        .toList())
        .toList();
  }

  List<ScenarioSection> sections() {
    List<CertifiedScenario> all = certificate.scenarios();
    return IntStream.range(0, all.size())
        .mapToObj(i -> new ScenarioSection(i + 1, all.get(i)))
        .toList();
  }
}
