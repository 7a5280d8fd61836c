package dev.lastcall.cli;

import static java.util.Objects.requireNonNull;

import dev.lastcall.files.incident.Incident;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.Scenario;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "incident",
    description = "Turns a recorded surge into a scenario to commit.",
    modelTransformer = RecordingOptions.class)
final class IncidentCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "RECORDING",
      description = "An access log, a dashboard export or a table of events.")
  private @Nullable Path recording;

  @Option(
      names = "--like",
      required = true,
      paramLabel = "SCENARIO",
      description = "Gives the target, its faults and its promises.")
  private @Nullable Path like;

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
  @Spec private @Nullable CommandSpec spec;

  @Override
  public Integer call() {
    CommandLine command = requireNonNull(spec).commandLine();
    Map<String, String> options = RecordingOptions.given(spec);
    Scenario scenario = ScenarioReader.read(requireNonNull(like));
    Path file =
        out == null
            ? like.resolveSibling("incident.yaml")
            : out.toString().matches("(?i).*\\.ya?ml") ? out : out.resolve("incident.yaml");
    Incident.Written written =
        new Incident(
                requireNonNull(recording),
                options,
                scenario,
                workload,
                recordedFaults.faults(options),
                faultsAt)
            .write(file);
    written.notes().forEach(command.getErr()::println);
    written.summary().forEach(command.getOut()::println);
    written.files().forEach(path -> command.getOut().println("Wrote " + path));
    SecretWarning.print(scenario, file, command.getErr());
    return ExitCode.PASS;
  }
}
