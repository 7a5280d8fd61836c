package dev.lastcall.recordings;

import static java.util.Objects.requireNonNull;

import dev.lastcall.scenario.SetupException;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.zip.ZipException;

/** One pass over a recording. A format reports requests or series to it. */
final class FileScan {
  final Path file;
  final Options options;
  final Measure measure;
  final Times times;
  final SeriesPicker series;
  final UnreadableLines unreadable = new UnreadableLines();
  final Notes notes = new Notes();
  final RequestCounts tally = new RequestCounts();
  private final PathFilter filter;
  private final LongConsumer listener;
  private boolean sawPath;

  /** The listener is told the time of each request that passes the path filter. */
  FileScan(Path file, Options options, Measure measure, LongConsumer listener) {
    measure.unit(options.text("values"));
    this.file = file;
    this.options = options;
    this.measure = measure;
    this.listener = listener;
    times = new Times(options);
    series = new SeriesPicker(options.text("series"), measure);
    filter = PathFilter.of(options.text("path"));
  }

  RecordedValues run() {
    if (!Files.isRegularFile(file)) {
      throw new SetupException(
          Files.exists(file)
              ? "this is not a plain file. Join a folder's logs, or save a stream, to one file"
              : "there is no such file");
    }
    try {
      read(BoundedReader.head(file));
    } catch (IOException e) {
      throw failure(e);
    } catch (UncheckedIOException e) {
      throw failure(requireNonNull(e.getCause()));
    }
    unreadable.check();
    times.finish(notes);
    return series.sawAny() ? sampled() : counted();
  }

  /** Counts a request. Its line is "METHOD target", or a target alone. */
  void request(long time, String line) {
    unreadable.good();
    sawPath = sawPath || line.contains("/");
    boolean kept = filter.keeps(line);
    tally.add(time, kept);
    if (kept) {
      listener.accept(time);
    }
  }

  private void read(List<String> head) throws IOException {
    if (head.isEmpty()) {
      throw new BadRecording("the file is empty");
    }
    Optional<AccessLog> log = AccessLog.of(head, this);
    if (log.isPresent()) {
      log.get().read();
    } else if (PrometheusJson.fits(head)) {
      PrometheusJson.read(this);
    } else {
      Table.read(this, head);
    }
  }

  private RecordedValues sampled() {
    if (options.has("path")) {
      throw new BadRecording(
          "it holds a series, with no paths to filter. Choose with %s", Options.flag("series"));
    }
    List<Intervals> chosen = series.chosen().stream().map(one -> Intervals.of(one, this)).toList();
    return new SeriesSum(chosen, options.word("gaps"));
  }

  private RecordedValues counted() {
    if (measure != Measure.REQUESTS) {
      throw new BadRecording(
          "it lists requests, but a fault's curve needs a series of values over time");
    }
    if (options.has("series") || !Set.of("", "events").contains(options.word("values"))) {
      throw new BadRecording(
          "it lists single requests, so the options series and values do not apply");
    }
    if (tally.isEmpty()) {
      String unmatched =
          sawPath
              ? "no request's path starts with " + Options.quote(options.text("path"))
              : "its requests name no path to filter by";
      throw new SetupException(options.has("path") ? unmatched : "it holds no requests");
    }
    return tally.finish(times);
  }

  private static SetupException failure(IOException e) {
    return new SetupException(
        e instanceof EOFException
            ? "the gzip file is cut off. Fetch it again"
            : e instanceof ZipException
                ? "a gzipped part of it is damaged or cut off. Fetch it again"
                : "it cannot be read: " + Options.quote(String.valueOf(e.getMessage())),
        e);
  }
}
