package dev.lastcall.recordings;

import dev.lastcall.recordings.TimeSeries.Origin;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps the series that the user asked for, and only the names of the others. */
final class SeriesPicker {
  private static final int MAX_SERIES = 10_000;
  private static final int MAX_SAMPLES = 1_000_000;

  private final String wanted;
  private final Measure measure;
  private final Set<String> names = new LinkedHashSet<>();
  private final Map<String, TimeSeries> kept = new LinkedHashMap<>();
  private int samples;

  SeriesPicker(String wanted, Measure measure) {
    this.wanted = plain(wanted);
    this.measure = measure;
  }

  /** Where to put this series' samples, or null if they are not needed. */
  @Nullable TimeSeries offer(String name, String unit, Origin origin, boolean pointIsDecimal) {
    if (names.add(name)
        && (wanted.isEmpty() ? names.size() == 1 : addsUp() || plain(name).contains(wanted))) {
      kept.put(name, new TimeSeries(name, unit, origin, pointIsDecimal));
    }
    if (names.size() > MAX_SERIES) {
      throw new BadRecording("it has more than the limit of 10,000 series");
    }
    return kept.get(name);
  }

  void countSample() {
    if (++samples > MAX_SAMPLES) {
      throw new BadRecording(
          "it has more than the limit of 1,000,000 samples. Export a shorter time");
    }
  }

  void madeBy(String query) {
    kept.values().forEach(series -> series.madeBy(query));
  }

  boolean sawAny() {
    return !names.isEmpty();
  }

  List<TimeSeries> chosen() {
    List<TimeSeries> exact =
        kept.values().stream().filter(s -> plain(s.name).equals(wanted)).toList();
    if (exact.size() == 1) {
      return exact;
    }
    if (addsUp() || (wanted.isEmpty() ? names.size() : kept.size()) == 1) {
      return List.copyOf(kept.values());
    }
    String problem =
        wanted.isEmpty()
            ? "it has several series or columns: "
            : kept.isEmpty()
                ? "no series is called " + Options.quote(wanted) + ". It has "
                : "several series match " + Options.quote(wanted) + ": ";
    throw new BadRecording(
        "%s%s. Choose one%s with %s%s",
        problem,
        Options.list(wanted.isEmpty() || kept.isEmpty() ? names : kept.keySet()),
        measure == Measure.REQUESTS ? ", or \"all\" for their sum," : "",
        Options.flag("series"),
        measure == Measure.REQUESTS ? ". If each row is one request, give --values events" : "");
  }

  private boolean addsUp() {
    return wanted.equals("all") && measure == Measure.REQUESTS;
  }

  /** Quotes are dropped so that {@code code="200"} and {@code code=200} both match. */
  private static String plain(String name) {
    return Options.fold(name).replace("\"", "");
  }
}
