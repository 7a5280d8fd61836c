package dev.lastcall.cli;

import dev.lastcall.recordings.Recording;
import dev.lastcall.recordings.ReplayKeys;
import dev.lastcall.recordings.incident.TraceFile;
import dev.lastcall.scenario.Phase;
import java.io.BufferedWriter;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "trace",
    description = "Prints a recording's arrivals as CSV: second,requests.",
    modelTransformer = RecordingOptions.class)
final class TraceCommand extends Subcommand {
  @Parameters(
      paramLabel = "FILE",
      description = "An access log, a dashboard export or a table of events.")
  private Path file;

  @Override
  public Integer call() {
    Map<String, String> options = RecordingOptions.given(spec);
    Recording recording = Recording.read(file, options);
    boolean asRecorded = !options.containsKey("scale") && !options.containsKey("speed");
    long[] counts = asRecorded ? recording.counts() : counts(ReplayKeys.phase(file, options, 0));
    recording.notes().forEach(err()::println);
    PrintWriter out = new PrintWriter(new BufferedWriter(out()));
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
