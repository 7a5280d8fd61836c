package dev.lastcall.cli;

import dev.lastcall.files.incident.Incident;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.Scenario;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "incident",
    description = "Turns a recorded surge into a scenario to commit.",
    modelTransformer = RecordingOptions.class)
final class IncidentCommand extends Subcommand {
  @Parameters(
      paramLabel = "RECORDING",
      description = "An access log, a dashboard export or a table of events.")
  private Path recording;

  @Option(
      names = "--like",
      required = true,
      paramLabel = "SCENARIO",
      description = "Gives the target, its faults and its promises.")
  @SuppressWarnings("NullAway.Init") // It is required, so picocli sets it.
  private Path like;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "The new scenario, or a folder for it. Default: incident.yaml beside SCENARIO.")
  private @Nullable Path out;

  @Option(
      names = "--workload",
      paramLabel = "NAME",
      description = "The workload that replays the recording, if there are several.")
  private @Nullable String workload;

  @Option(
      names = "--faults-at",
      paramLabel = "TIME",
      description =
          "When the scenario's faults begin, written like --from. Default: with the surge.")
  private @Nullable String faultsAt;

  @Mixin private RecordedFaultOptions recordedFaults = new RecordedFaultOptions();

  @Override
  public Integer call() {
    Map<String, String> options = RecordingOptions.given(spec);
    Scenario scenario = ScenarioReader.read(like);
    Path file =
        out == null
            ? like.resolveSibling("incident.yaml")
            : out.toString().matches("(?i).*\\.ya?ml") ? out : out.resolve("incident.yaml");
    Incident.Written written =
        new Incident(
                recording, options, scenario, workload, recordedFaults.faults(options), faultsAt)
            .write(file);
    written.notes().forEach(err()::println);
    written.summary().forEach(out()::println);
    written.files().forEach(path -> out().println("Wrote " + path));
    SecretWarning.print(scenario, file, err());
    return ExitCode.PASS;
  }
}
