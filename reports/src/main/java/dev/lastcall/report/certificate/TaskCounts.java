package dev.lastcall.report.certificate;

import dev.lastcall.report.figures.Ending;
import dev.lastcall.report.figures.Tally;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** The tasks of one run or of several, by how they ended. */
public record TaskCounts(Map<Ending, Long> byEnding) {

  static TaskCounts of(Tally tally) {
    return counting(tally::of);
  }

  static TaskCounts of(List<CertifiedRun> runs) {
    return counting(ending -> runs.stream().mapToLong(run -> run.tasks().count(ending)).sum());
  }

  private static TaskCounts counting(ToLongFunction<Ending> count) {
    Map<Ending, Long> counts = new EnumMap<>(Ending.class);
    Arrays.stream(Ending.values()).forEach(it -> counts.put(it, count.applyAsLong(it)));
    return new TaskCounts(counts);
  }

  long count(Ending ending) {
    return byEnding.getOrDefault(ending, 0L);
  }

  long submitted() {
    return Arrays.stream(Ending.values()).mapToLong(this::count).sum();
  }

  long accepted() {
    return Arrays.stream(Ending.values()).filter(Ending::accepted).mapToLong(this::count).sum();
  }

  long completed() {
    return count(Ending.COMPLETED);
  }
}
