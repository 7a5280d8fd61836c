package dev.lastcall.cli;

import dev.lastcall.engine.certify.Certification;
import dev.lastcall.engine.certify.Certifier;
import dev.lastcall.engine.certify.CertifyOptions;
import dev.lastcall.engine.run.Progress;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Units;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "certify",
    description =
        "Repeats scenarios with timed and aimed stops, and issues a certificate if all pass.")
final class CertifyCommand extends RunningCommand {
  private static final Pattern SHARD = Pattern.compile("(\\d{1,9})/(\\d{1,9})");
  private static final List<String> RUN_ONLY =
      List.of("--runs", "--seed", "--shard", "--from", "--until", "--no-aim", "--jobs", "--env");

  @Parameters(
      paramLabel = "FILE_OR_FOLDER",
      arity = "1..*",
      description = "Scenario files or folders of them; with --merge, the shards' folders.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Runs of each scenario, over all shards. Default: ${DEFAULT-VALUE}.")
  private int runs = CertifyOptions.DEFAULT_RUNS;

  @Option(names = "--seed", paramLabel = "S", description = "Decides the signal times. Default: 0.")
  private long seed;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Makes only the I-th of N parts of the runs.")
  private String shard = "1/1";

  @Option(
      names = "--from",
      paramLabel = "TIME",
      description = "The earliest signal. Default: the earliest at which every check can conclude.")
  private @Nullable String from;

  @Option(
      names = "--until",
      paramLabel = "TIME",
      description = "The latest signal. Default: the latest at which every check can conclude.")
  private @Nullable String until;

  @Option(names = "--no-aim", description = "Makes no run that is aimed at a task's steps.")
  private boolean noAim;

  @Option(
      names = "--jobs",
      paramLabel = "N",
      description = "Runs to make side by side. Each needs about two cores. Default: 1.")
  private int jobs = 1;

  @Option(
      names = "--merge",
      description = "Runs nothing, and makes one certificate from the shards' folders.")
  private boolean merge;

  @Override
  public Integer call() {
    Certification result = merge ? merge() : certify();
    out().println();
    out().println(result.message().stripTrailing());
    return ExitCode.of(result.verdict());
  }

  private Certification merge() {
    for (String option : RUN_ONLY) {
      if (spec.commandLine().getParseResult().hasMatchedOption(option)) {
        throw new SetupException(
            option + " does not go with --merge, which takes it from the shards.");
      }
    }
    return Certifier.merge(paths, folder());
  }

  private Certification certify() {
    CertifyOptions plan = plan();
    List<Scenario> scenarios = scenarios(paths);
    try (ServiceRuntime runtime = openRuntime()) {

      err().println("Certifying on the " + runtime.name() + " runtime, into " + folder());
      return new Certifier(
              new Runner(runtime, jobs == 1 ? progress() : Progress.SILENT), out()::println)
          .certify(scenarios, plan, folder());
    }
  }

  private CertifyOptions plan() {
    Matcher part = SHARD.matcher(shard.strip());
    if (!part.matches()) {
      throw new SetupException("--shard takes I/N, as in 2/3, not \"" + shard + "\".");
    }
    CertifyOptions all = CertifyOptions.runs(runs).withJobs(jobs);
    return (noAim ? all.withoutAiming() : all)
        .withSeed(seed)
        .withShard(Integer.parseInt(part.group(1)), Integer.parseInt(part.group(2)))
        .withWindow(
            from == null ? null : Units.time(from), until == null ? null : Units.time(until));
  }
}
