package dev.lastcall.engine.compare;

import dev.lastcall.history.History;
import dev.lastcall.report.HistoryFile;
import dev.lastcall.report.compare.Comparison;
import dev.lastcall.report.compare.Comparison.Section;
import dev.lastcall.scenario.SetupException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Tells whether new runs are worse than old ones. It judges every history afresh, and writes
 * nothing.
 */
public final class Comparer {
  private Comparer() {}

  /**
   * Compares two runs, two folders of runs or two certifications.
   *
   * @throws SetupException if a folder holds no run, a damaged one, or runs of one scenario that do
   *     not belong together
   */
  public static Comparison compare(Path older, Path newer) {
    SavedRuns oldRuns = new SavedRuns(older);
    SavedRuns newRuns = new SavedRuns(newer);
    Map<String, Series> before = read(oldRuns);
    Map<String, Series> now = read(newRuns);
    List<String> names =
        Stream.concat(before.keySet().stream(), now.keySet().stream()).distinct().toList();
    List<Section> scenarios;
    if (SavedRuns.isRun(older) && SavedRuns.isRun(newer)) {
      // Whoever names two runs means those two, whatever they are called.
      var both =
          new ScenarioComparer(before.values().iterator().next(), now.values().iterator().next());
      scenarios = List.of(both.compare(String.join(" against ", names)));
    } else {
      scenarios =
          names.stream()
              .sorted()
              .map(
                  name ->
                      new ScenarioComparer(runsOf(name, before), runsOf(name, now)).compare(name))
              .toList();
    }
    return new Comparison(
        older.toString(),
        newer.toString(),
        scenarios,
        Stream.concat(oldRuns.gaps.stream(), newRuns.gaps.stream()).toList());
  }

  private static Series runsOf(String name, Map<String, Series> side) {
    return side.getOrDefault(name, new Series());
  }

  private static Map<String, Series> read(SavedRuns runs) {
    Map<String, Series> byName = new TreeMap<>();
    for (Path folder : runs.folders) {
      History history = HistoryFile.read(folder);
      String name = history.plan().name();
      byName
          .computeIfAbsent(name, none -> new Series())
          .add(folder, runs.isAimed(folder, name), history);
    }
    return byName;
  }
}
