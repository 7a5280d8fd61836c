package dev.lastcall.engine.trace;

import static java.util.Objects.requireNonNull;

import dev.lastcall.scenario.SetupException;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;

/** One pass over a recording. A format reports requests or series to it. */
final class Scan {
  private static final List<LogFormat> LOGS =
      List.of(new EnvoyLog(), new LoadBalancerLog(), new CombinedLog());

  final Path file;
  final Options options;
  final Measure measure;
  final Times times;
  final SeriesPicker series;
  final Unreadable unreadable = new Unreadable();
  final Tally tally = new Tally();
  private final PathFilter filter;
  private final LongConsumer listener;

  /** The listener is told the time of each request that passes the path filter. */
  Scan(Path file, Options options, Measure measure, LongConsumer listener) {
    options.oneOf("values", measure.choices());
    this.file = file;
    this.options = options;
    this.measure = measure;
    this.listener = listener;
    times = new Times(options);
    series = new SeriesPicker(options.text("series"), measure);
    filter = PathFilter.of(options.text("path"));
  }

  Content run() {
    if (!Files.isRegularFile(file)) {
      throw new SetupException(
          Files.exists(file)
              ? "this is not a plain file. Join a folder's logs, or save a stream, to one file"
              : "there is no such file");
    }
    try {
      read(Text.head(file));
    } catch (IOException e) {
      throw failure(e);
    } catch (UncheckedIOException e) {
      throw failure(requireNonNull(e.getCause()));
    }
    unreadable.notes();
    times.finish();
    return series.sawAny() ? sampled() : counted();
  }

  /** Counts a request. Its line is "METHOD target", or a target alone. */
  void request(long time, String line) {
    unreadable.good();
    boolean kept = filter.keeps(line);
    tally.add(time, kept);
    if (kept) {
      listener.accept(time);
    }
  }

  private void read(List<String> head) throws IOException {
    if (head.isEmpty()) {
      throw new SetupException("the file is empty");
    }
    for (LogFormat log : LOGS) {
      if (log.fits(head, new Times(options))) {
        log.read(this);
        return;
      }
    }
    if (PrometheusJson.fits(head)) {
      PrometheusJson.read(this);
    } else {
      Table.read(this, head);
    }
  }

  private Content sampled() {
    if (!options.text("path").isEmpty()) {
      throw new SetupException(
          "it holds a series, with no paths to filter. Choose with " + Options.flag("series"));
    }
    return new Sampled(series.chosen().stream().map(one -> Intervals.of(one, this)).toList());
  }

  private Content counted() {
    if (measure != Measure.REQUESTS) {
      throw new SetupException(
          "it lists requests, but a fault's curve needs a series of values over time");
    }
    if (!options.text("series").isEmpty()
        || !Set.of("", "events").contains(options.word("values"))) {
      throw new SetupException(
          "it lists single requests, so the options series and values do not apply");
    }
    if (tally.kept() == 0) {
      throw new SetupException(
          options.text("path").isEmpty()
              ? "it holds no requests"
              : "no request's path starts with " + Options.quote(options.text("path")));
    }
    return tally.finish(times);
  }

  private static SetupException failure(IOException e) {
    return new SetupException(
        e instanceof EOFException
            ? "the gzip file is cut off. Fetch it again"
            : "it cannot be read: " + Options.quote(String.valueOf(e.getMessage())),
        e);
  }
}
