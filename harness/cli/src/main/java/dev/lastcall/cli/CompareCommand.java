package dev.lastcall.cli;

import dev.lastcall.engine.compare.Comparer;
import dev.lastcall.report.compare.Comparison;
import dev.lastcall.report.compare.ComparisonText;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "compare",
    description = "Says whether new runs are worse than old ones, beyond their spread.",
    footer = "%nExit codes: 0 no worse, 1 worse, 2 could not be compared, 3 bad usage or folder.")
final class CompareCommand extends Subcommand {
  @Parameters(
      index = "0",
      paramLabel = "OLD",
      description = "The folder of a run, of several runs or of a certification.")
  private Path older = Path.of("");

  @Parameters(index = "1", paramLabel = "NEW", description = "The folder to compare with it.")
  private Path newer = Path.of("");

  @Option(names = "--markdown", description = "Prints Markdown, for a pull request or a CI job.")
  private boolean markdown;

  @Override
  public Integer call() {
    Comparison comparison = Comparer.compare(older, newer);
    out()
        .print(
            markdown ? ComparisonText.markdown(comparison) : ComparisonText.terminal(comparison));
    out().flush();
    return ExitCode.of(comparison.change().verdict());
  }
}
