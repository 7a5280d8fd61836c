package dev.lastcall.report.compare;

import dev.lastcall.scenario.Words;
import java.util.List;
import java.util.stream.Stream;

/**
 * Two sets of runs, side by side.
 *
 * @param older the old runs' folder
 * @param gaps why a folder does not hold all the runs that it should
 */
public record Comparison(String older, String newer, List<Section> scenarios, List<String> gaps) {

  /**
   * One scenario.
   *
   * @param notes what a reader should know, and what does not decide anything
   * @param failing whether one of the new runs failed
   */
  public record Section(String name, List<Row> rows, List<String> notes, boolean failing) {
    public Change change() {
      return Change.worst(rows.stream().map(Row::change));
    }
  }

  /**
   * One measure.
   *
   * @param reasons why it is worse or was not compared
   */
  public record Row(
      String measure, String older, String newer, Change change, List<String> reasons) {}

  public Change change() {
    return Change.worst(
        Stream.concat(
            scenarios.stream().map(Section::change),
            gaps.stream().map(gap -> Change.NOT_COMPARED)));
  }

  /** The result in a line. */
  String headline() {
    List<String> parts =
        Stream.of(Change.WORSE, Change.NOT_COMPARED, Change.NO_WORSE)
            .filter(change -> count(change) > 0)
            .map(change -> Words.count(count(change), "scenario") + " " + change.label())
            .toList();
    long failing = scenarios.stream().filter(Section::failing).count();
    return change().heading()
        + ": "
        + String.join(", ", parts)
        + (gaps.isEmpty() ? "" : "; runs are missing")
        + (failing == 0 ? "" : "; the new runs fail in " + Words.count(failing, "scenario"));
  }

  private long count(Change change) {
    return scenarios.stream().filter(scenario -> scenario.change() == change).count();
  }
}
