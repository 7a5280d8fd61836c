package dev.lastcall.files.incident;

import static java.util.Objects.requireNonNull;

import dev.lastcall.files.keys.Destination;
import dev.lastcall.files.read.ScenarioFiles;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.files.write.ScenarioWriter;
import dev.lastcall.recordings.Measure;
import dev.lastcall.recordings.Recording;
import dev.lastcall.recordings.ReplayKeys;
import dev.lastcall.recordings.incident.Excerpt;
import dev.lastcall.recordings.incident.TraceFile;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns a recording into a scenario like another one, with small trace files beside it.
 *
 * @param options for the recording, as in {@link ReplayKeys#KEYS}
 * @param like gives everything but the load
 * @param workload the workload that replays the recording; null if there is only one
 * @param faultsAt when in the recording the scenario's own faults begin; null for the surge's start
 */
public record Incident(
    Path recording,
    Map<String, String> options,
    Scenario like,
    @Nullable String workload,
    List<RecordedFault> recordedFaults,
    @Nullable String faultsAt) {

  private static final int MOST_EXACT_TIMES = 20_000;
  private static final int LONGEST_INLINE_BODY = 1000;

  /**
   * What was written.
   *
   * @param files the scenario first
   * @param notes gaps, skipped lines and other doubts
   */
  public record Written(List<Path> files, List<String> summary, List<String> notes) {}

  /**
   * Writes the scenario and its traces, and checks that they read back.
   *
   * @throws SetupException if the input is bad or a file exists; nothing is then left behind
   */
  public Written write(Path file) {
    Excerpt excerpt = Excerpt.of(recording, options, like);
    List<String> notes = new ArrayList<>(excerpt.recording().notes());
    notes.addAll(excerpt.advice());
    try (NewFiles files = new NewFiles(file)) {
      files.write(file, "");
      Scenario adapted = adapted(excerpt).with(Scenario::name, ScenarioFiles.stem(file));
      Map<String, Object> load = load(excerpt.recording(), files, notes);
      List<Object> faults = new ArrayList<>();
      for (RecordedFault fault : recordedFaults) {
        Dependency found = like.dependency(fault.dependency());
        faults.add(fault.entry(found, curve(fault, excerpt.recording(), files, notes)));
      }
      String body = replayed().submit() instanceof Submit.Http request ? request.body() : null;
      boolean isLong = body != null && body.length() > LONGEST_INLINE_BODY;
      String bodyFile = isLong ? files.beside("body.txt", requireNonNull(body)) : null;
      ReplayEdits edits = new ReplayEdits(replayed().name(), load, faults, bodyFile);
      List<String> summary = excerpt.summary();
      String comment =
          summary.stream().skip(1).map("# %s\n"::formatted).collect(Collectors.joining());
      ScenarioWriter.write(adapted, file, comment, edits::apply);
      ScenarioReader.read(file);
      return new Written(files.keep(), summary, notes);
    } catch (IOException e) {
      throw new SetupException(file + " cannot be written: " + e, e);
    }
  }

  private Map<String, Object> load(Recording window, NewFiles files, List<String> notes)
      throws IOException {

    StringBuilder text = new StringBuilder();
    if (window.exact() && Arrays.stream(window.counts()).sum() <= MOST_EXACT_TIMES) {
      TraceFile.arrivals(window, line -> text.append(line).append('\n'));
    } else {
      TraceFile.counts(window.counts(), line -> text.append(line).append('\n'));
      if (window.exact()) {
        notes.add(
            "With more than 20,000 requests, the trace keeps a count for each second and not each"
                + " time.");
      }
    }
    return Destination.replay(
        files.beside("load.csv", text), window.factor("scale"), window.factor("speed"));
  }

  private Map<String, Object> curve(
      RecordedFault fault, Recording load, NewFiles files, List<String> notes) throws IOException {
    Recording beside;
    try {
      beside = load.beside(fault.file(), fault.options(), fault.measure());
    } catch (SetupException e) {
      throw new SetupException(
          String.valueOf(e.getMessage()).replaceAll("--(series|values|time)\\b", "--fault-$1"), e);
    }
    beside.notes().forEach(note -> notes.add(beside.name() + ": " + note));
    StringBuilder text = new StringBuilder();
    TraceFile.curve(beside, fault.measure(), line -> text.append(line).append('\n'));
    String kind = fault.measure() == Measure.SHARE ? "-errors.csv" : "-latency.csv";
    return Map.of("replay", files.beside(fault.dependency() + kind, text));
  }

  /** The scenario on the surge's times, with a steady phase where the replay will stand. */
  private Scenario adapted(Excerpt excerpt) {
    long onset =
        faultsAt == null
            ? excerpt.surge().start()
            : excerpt.recording().secondOf("--faults-at", faultsAt);
    if (onset < 0 || onset >= excerpt.recording().values().length) {
      throw new SetupException(
          "--faults-at %s is outside the replay, which runs %s. Widen it with --from and --to."
              .formatted(faultsAt, excerpt.recording().span()));
    }
    List<Fault> own = new ArrayList<>(like.faults());
    recordedFaults.forEach(recorded -> own.removeIf(recorded::replaces));
    Duration length = excerpt.length();
    Phase standIn = new Phase.Rate(1, 1, Duration.ofSeconds(length.toSeconds() + 1));
    List<Workload> workloads = new ArrayList<>(like.workloads());
    workloads.set(workloads.indexOf(replayed()), replayed().withLoad(List.of(standIn)));
    return new Retiming(excerpt.played(onset), excerpt.played(excerpt.surge().end()), length)
        .apply(like.withFaults(own))
        .withWorkloads(workloads);
  }

  private Workload replayed() {
    List<Workload> named =
        like.workloads().stream()
            .filter(w -> workload == null || w.name().equals(workload))
            .toList();
    if (named.size() != 1) {
      throw new SetupException(
          "Name the workload that replays the recording with --workload: one of "
              + like.workloads().stream().map(Workload::name).toList()
              + ".");
    }
    return named.get(0);
  }
}
