package dev.lastcall.report.compare;

import static java.util.stream.Collectors.joining;

import dev.lastcall.report.compare.Comparison.Row;
import dev.lastcall.report.compare.Comparison.Section;
import dev.lastcall.report.write.Markdown;
import dev.lastcall.report.write.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A comparison for a terminal, or as Markdown. */
public final class ComparisonText {
  private static final List<String> HEAD = List.of("", "old", "new", "");

  private ComparisonText() {}

  /** The result comes last, where a terminal leaves it in view. */
  public static String terminal(Comparison comparison) {
    List<String> lines = new ArrayList<>();
    lines.add("old: " + comparison.older());
    lines.add("new: " + comparison.newer());
    for (Section scenario : comparison.scenarios()) {
      lines.add("");
      lines.add(scenario.change().heading() + " " + scenario.name());
      aligned(cells(scenario)).forEach(line -> lines.add("  " + line));
      remarks(scenario).forEach(remark -> lines.add("  - " + remark));
    }
    lines.add("");
    comparison.gaps().forEach(gap -> lines.add(Change.NOT_COMPARED.heading() + " " + gap));
    lines.add(comparison.headline());
    return lines.stream().map(Text::line).collect(joining("\n", "", "\n"));
  }

  public static String markdown(Comparison comparison) {
    List<String> lines = new ArrayList<>(List.of("## " + comparison.headline(), ""));
    lines.add("- Old: " + Markdown.inline(comparison.older()));
    lines.add("- New: " + Markdown.inline(comparison.newer()));
    comparison.gaps().forEach(gap -> lines.add("- Not compared: " + Markdown.inline(gap)));
    for (Section scenario : comparison.scenarios()) {
      lines.add("");
      lines.add("### " + scenario.change().heading() + ": " + Markdown.inline(scenario.name()));
      lines.add("");
      List<String> table = cells(scenario).stream().map(ComparisonText::markdownRow).toList();
      lines.add(table.get(0));
      lines.add("| --- | --- | --- | --- |");
      lines.addAll(table.subList(1, table.size()));
      lines.add("");
      remarks(scenario).forEach(remark -> lines.add("- " + Markdown.inline(remark)));
    }
    return String.join("\n", lines).stripTrailing() + "\n";
  }

  /** No cell holds a user's text, so none holds a bar. */
  private static String markdownRow(List<String> cells) {
    return cells.stream().collect(joining(" | ", "| ", " |"));
  }

  private static List<List<String>> cells(Section scenario) {
    return Stream.concat(Stream.of(HEAD), scenario.rows().stream().map(ComparisonText::cells))
        .toList();
  }

  private static List<String> cells(Row row) {
    Change change = row.change();
    return List.of(
        row.measure(),
        row.older(),
        row.newer(),
        change == Change.WORSE ? change.heading() : change.label());
  }

  private static Stream<String> remarks(Section scenario) {
    return Stream.concat(
            scenario.rows().stream().flatMap(row -> row.reasons().stream()),
            scenario.notes().stream())
        .distinct();
  }

  private static Stream<String> aligned(List<List<String>> rows) {
    String layout =
        IntStream.range(0, HEAD.size())
            .map(column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0))
            .mapToObj(width -> "%-" + width + "s")
            .collect(joining("   "));
    return rows.stream().map(row -> layout.formatted(row.toArray()).stripTrailing());
  }
}
