package dev.lastcall.cli;

import dev.lastcall.files.incident.RecordedFault;
import dev.lastcall.recordings.Measure;
import dev.lastcall.scenario.SetupException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Option;

/** The second recordings of an incident, which tell how its dependencies fared. */
final class RecordedFaultOptions {
  @Option(
      names = "--latency",
      paramLabel = "DEPENDENCY=FILE",
      description = "A recording of a dependency's latency.")
  private Map<String, Path> latencies = new LinkedHashMap<>();

  @Option(
      names = "--errors",
      paramLabel = "DEPENDENCY=FILE",
      description = "A recording of the share of its calls that failed.")
  private Map<String, Path> errors = new LinkedHashMap<>();

  @Option(
      names = "--fault-series",
      paramLabel = "NAME",
      description =
          "As --series, for those recordings. Give it once for all, or once for each, latencies"
              + " first.")
  private List<String> series = new ArrayList<>();

  @Option(
      names = "--fault-values",
      paramLabel = "KIND",
      description = "As --values, given like --fault-series.")
  private List<String> values = new ArrayList<>();

  @Option(
      names = "--fault-time",
      paramLabel = "COLUMN",
      description = "As --time, given like --fault-series.")
  private List<String> times = new ArrayList<>();

  /** They share the load's options for spelling and gaps, as exports of one dashboard do. */
  List<RecordedFault> faults(Map<String, String> loadOptions) {
    List<RecordedFault> faults = new ArrayList<>();
    for (Measure measure : List.of(Measure.LATENCY, Measure.SHARE)) {
      for (var named : (measure == Measure.LATENCY ? latencies : errors).entrySet()) {
        Map<String, String> options = new HashMap<>(loadOptions);
        options.keySet().retainAll(Set.of("zone", "dates", "decimal", "gaps"));
        put(options, "series", series, faults.size());
        put(options, "values", values, faults.size());
        put(options, "time", times, faults.size());
        faults.add(new RecordedFault(named.getKey(), measure, named.getValue(), options));
      }
    }
    return faults;
  }

  private void put(Map<String, String> options, String key, List<String> given, int index) {
    if (given.size() > 1 && given.size() != latencies.size() + errors.size()) {
      throw new SetupException(
          "Give --fault-" + key + " once, or once for each --latency and --errors.");
    }
    if (!given.isEmpty()) {
      options.put(key, given.get(given.size() == 1 ? 0 : index));
    }
  }
}
