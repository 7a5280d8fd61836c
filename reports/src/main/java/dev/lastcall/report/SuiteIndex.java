package dev.lastcall.report;

import dev.lastcall.report.write.Links;
import dev.lastcall.report.write.Template;
import dev.lastcall.scenario.Words;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The overview of many runs. */
public final class SuiteIndex {
  /** Where {@code check} puts the reports of other expectations, inside a run's folder. */
  public static final String RECHECKED = "rechecked";

  private static final String PAGE = "index.html";

  // As deep as Lastcall puts a run: certification/NAME/run-001.
  private static final int DEPTH = 3;

  private SuiteIndex() {}

  /**
   * Writes {@code index.html} and {@code summary.md}, with the worst run first. A run without a
   * readable report is listed as such, and the suite does not pass.
   *
   * @param runs the folders of this call's runs, made or not
   * @param finished whether the call has come to its end. Only then can the suite pass, and only
   *     then are the runs of earlier calls listed too
   */
  public static void write(Path outFolder, List<Path> runs, boolean finished) {
    OutputFiles.INDEX.requireFreeIn(outFolder);
    Set<Path> own = new LinkedHashSet<>(runs);
    Stream<SuiteRow> earlier =
        (finished ? runsBelow(outFolder, DEPTH) : Stream.<Path>empty())
            .filter(folder -> !own.contains(folder))
            .map(folder -> row(outFolder, folder).earlier());
    List<SuiteRow> rows =
        Stream.concat(own.stream().map(folder -> row(outFolder, folder)), earlier)
            .sorted(SuiteRow.WORST_FIRST)
            .toList();
    Suite suite = new Suite(rows, finished);
    Template.write(outFolder.resolve(PAGE), PAGE, suite);
    Template.write(outFolder.resolve("summary.md"), "suite.md", suite);
  }

  /** The way from a run's folder to the nearest index that lists the run, or empty. */
  static String addressFrom(Path runFolder) {
    Path run = runFolder.toAbsolutePath().normalize();
    Path above = run.getParent();
    for (int up = 1; up <= DEPTH && above != null; up++, above = above.getParent()) {
      if (lists(above.resolve(PAGE), Links.toReport(Links.relative(above, run)))) {
        return "../".repeat(up) + PAGE;
      }
    }
    return "";
  }

  private static boolean lists(Path index, String address) {
    try {
      return Authorship.isLastcalls(index) && Files.readString(index).contains('"' + address + '"');
    } catch (IOException unreadable) {
      return false;
    }
  }

  record Suite(List<SuiteRow> rows, boolean finished) {
    String verdict() {
      return hasVerdict() ? rows.get(0).verdict() : SuiteRow.NO_REPORT;
    }

    String label() {
      return hasVerdict() ? rows.get(0).label() : "UNFINISHED";
    }

    String headline() {
      long passed = rows.stream().filter(row -> row.verdict().equals("pass")).count();
      return passed + " of " + Words.count(rows.size(), "run") + " passed";
    }

    private boolean hasVerdict() {
      return !rows.isEmpty() && (finished || rows.get(0).verdict().equals("fail"));
    }
  }

  private static SuiteRow row(Path outFolder, Path folder) {
    return SuiteRow.read(folder, Links.relative(outFolder, folder));
  }

  private static Stream<Path> runsBelow(Path parent, int depth) {
    return depth == 0 ? Stream.empty() : subfolders(parent).flatMap(folder -> runs(folder, depth));
  }

  private static Stream<Path> runs(Path folder, int depth) {
    Stream<Path> below = runsBelow(folder, depth - 1);
    boolean run =
        Authorship.isLastcalls(folder.resolve(JsonReport.NAME))
            || OutputFiles.EVIDENCE.areIn(folder);
    return run
        ? Stream.concat(
            Stream.of(folder), below.filter(other -> !other.startsWith(folder.resolve(RECHECKED))))
        : below;
  }

  /** None of a folder that cannot be listed, which can only be somebody else's. */
  private static Stream<Path> subfolders(Path folder) {
    return Stream.of(Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0]))
        .filter(entry -> !entry.getName().startsWith(".") && entry.isDirectory())
        .map(entry -> folder.resolve(entry.getName()))
        .filter(entry -> !Files.isSymbolicLink(entry))
        .sorted();
  }
}
