package dev.lastcall.report.certificate;

import dev.lastcall.report.figures.GraceBudget;
import dev.lastcall.report.write.Links;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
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
    int scenarios = certificate.scenarios().size();
    List<Tile> tiles = new ArrayList<>();
    tiles.add(new Tile(scenarios, scenarios == 1 ? "scenario" : "scenarios"));
    tiles.add(new Tile(scenarios * certificate.runs(), "runs, all passed"));
    Exits exits = certificate.exits().orElse(null);
    if (exits != null) {
      tiles.add(new Tile(Words.time(exits.median()), "median time to exit"));
      tiles.add(new Tile(Words.time(exits.worst()), "worst time to exit"));
      tiles.add(new Tile(Words.time(exits.smallestMargin()), "smallest margin"));
    }
    return tiles;
  }

  List<Section> sections() {
    return certificate.scenarios().stream().map(Section::new).toList();
  }

  record Section(CertifiedScenario scenario) {
    List<CertifiedReplicas.Rollout> rollouts() {
      return Stream.ofNullable(scenario.rollout()).toList();
    }

    String shutdown() {
      return scenario.exits().map(Exits::describe).orElse("not tested");
    }

    String ran() {
      return scenario.passes().entrySet().stream()
          .filter(check -> check.getValue() > 0)
          .map(
              check ->
                  check.getKey()
                      + (check.getValue() < scenario.runs().size()
                          ? " (in " + Words.count(check.getValue(), "run") + ")"
                          : ""))
          .collect(Collectors.joining(", "));
    }

    List<Row> rows() {
      return scenario.runs().stream().map(Row::of).toList();
    }
  }

  record Row(int number, String link, String signal, String exit, String margin, String used) {
    static Row of(CertifiedRun run) {
      GraceBudget budget = run.budget();
      String link = Links.toReport(run.folder());
      return budget == null
          ? new Row(run.number(), link, "none", "", "", "0%")
          : new Row(
              run.number(),
              link,
              Words.time(run.signal()),
              Words.time(budget.used()),
              Words.time(budget.margin()),
              Words.percent((double) budget.used() / Math.max(1, budget.grace())));
    }
  }
}
