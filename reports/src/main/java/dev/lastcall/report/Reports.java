package dev.lastcall.report;

import dev.lastcall.history.History;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.page.RunPage;
import dev.lastcall.report.write.Json;
import dev.lastcall.report.write.Template;
import dev.lastcall.verdict.Judgement;
import java.nio.file.Path;

/** Draws a run's reports into its folder. */
public final class Reports {
  private Reports() {}

  /**
   * Writes {@code report.json}, {@code report.html}, {@code junit.xml} and {@code summary.md} over
   * any earlier ones of Lastcall's. The page quotes the folder's {@code target.log}, if there is
   * one, and links to the index that lists the run.
   *
   * @throws SetupException if a file cannot be written, or one of the user's has its name
   */
  public static void write(Path runFolder, History history, Judgement judgement) {
    OutputFiles.REPORTS.requireFreeIn(runFolder);
    Figures run = Figures.of(history, judgement);
    Json.write(runFolder.resolve(JsonReport.NAME), JsonReport.of(run));
    Template.write(runFolder.resolve("junit.xml"), "junit.xml", JunitReport.of(run));
    Template.write(runFolder.resolve("summary.md"), "summary.md", new MarkdownReport(run));
    RunPage.write(runFolder, run, SuiteIndex.addressFrom(runFolder));
  }
}
