package dev.lastcall.report;

import dev.lastcall.report.write.Links;
import dev.lastcall.report.write.Markdown;
import dev.lastcall.report.write.Template;
import dev.lastcall.report.write.WholeFile;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The overview of many runs. */
public final class SuiteIndex {
  private SuiteIndex() {}

  /**
   * Writes {@code index.html} and {@code summary.md} over the run folders below a folder, the worst
   * first. A run folder without a readable report is listed as such, and the suite does not pass.
   */
  public static void write(Path outFolder) {
    List<SuiteRow> rows =
        subfolders(outFolder).stream()
            .flatMap(SuiteIndex::runFolders)
            .map(folder -> SuiteRow.read(folder, Links.relative(outFolder, folder)))
            .sorted(Comparator.comparing(row -> SuiteRow.VERDICTS.indexOf(row.verdict())))
            .toList();
    Suite suite = new Suite(rows);
    Template.write(outFolder.resolve("index.html"), "index.html", suite);
    WholeFile.write(outFolder.resolve("summary.md"), markdown(suite));
  }

  record Suite(List<SuiteRow> rows) {
    String verdict() {
      return rows.isEmpty() ? SuiteRow.NO_REPORT : rows.get(0).verdict();
    }

    String label() {
      return rows.isEmpty() ? "NO REPORT" : rows.get(0).label();
    }

    String headline() {
      long passed = rows.stream().filter(row -> row.verdict().equals("pass")).count();
      return passed + " of " + Words.count(rows.size(), "run") + " passed";
    }
  }

  private static Stream<Path> runFolders(Path folder) {
    List<Path> below = subfolders(folder);
    boolean run =
        Stream.of(JsonReport.NAME, HistoryFile.NAME, "target.log")
            .map(folder::resolve)
            .anyMatch(Files::exists);
    return run || below.isEmpty()
        ? Stream.of(folder)
        : below.stream().flatMap(SuiteIndex::runFolders);
  }

  private static List<Path> subfolders(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS))
          .filter(entry -> !entry.getFileName().toString().startsWith("."))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new SetupException("Cannot list " + folder + ": " + e, e);
    }
  }

  private static String markdown(Suite suite) {
    StringBuilder out = new StringBuilder("## " + suite.label() + ": " + suite.headline() + "\n\n");
    for (SuiteRow row : suite.rows()) {
      String facts = row.facts().isEmpty() ? "" : ": " + row.facts();
      out.append("- **" + row.label() + "** " + Markdown.inline(row.name() + facts) + "\n");
      row.problems().forEach(problem -> out.append("  - " + Markdown.inline(problem) + "\n"));
    }
    return out.toString();
  }
}
