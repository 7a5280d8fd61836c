package dev.lastcall.cli;

import static java.util.Objects.requireNonNull;

import dev.lastcall.recordings.Recording;
import dev.lastcall.recordings.ReplayKeys;
import dev.lastcall.recordings.incident.TraceFile;
import dev.lastcall.scenario.Phase;
import java.io.BufferedWriter;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "trace",
    description = "Prints a recording's arrivals as CSV: second,requests.",
    modelTransformer = RecordingOptions.class)
final class TraceCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      description = "An access log, a dashboard export or a table of events.")
  private @Nullable Path file;

  @Spec private @Nullable CommandSpec spec;

  @Override
  public Integer call() {
    CommandLine command = requireNonNull(spec).commandLine();
    Map<String, String> options = RecordingOptions.given(spec);
    Recording recording = Recording.read(requireNonNull(file), options);
    boolean asRecorded = !options.containsKey("scale") && !options.containsKey("speed");
    long[] counts = asRecorded ? recording.counts() : counts(ReplayKeys.phase(file, options, 0));
    recording.notes().forEach(command.getErr()::println);
    PrintWriter out = new PrintWriter(new BufferedWriter(command.getOut()));
    TraceFile.counts(counts, line -> out.append(line).append('\n'));
    out.flush();
    return ExitCode.PASS;
  }

  private static long[] counts(Phase.Replay replay) {
    long[] counts = new long[replay.recorded().size()];
    replay.arrivals().forEach(time -> counts[(int) (time / 1_000_000)]++);
    return counts;
  }
}
