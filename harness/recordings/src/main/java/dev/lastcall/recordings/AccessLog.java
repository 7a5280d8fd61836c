package dev.lastcall.recordings;

import dev.lastcall.recordings.LogFormat.Aside;
import dev.lastcall.recordings.LogFormat.Entry;
import dev.lastcall.recordings.LogFormat.Line;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a log with one request a line, in whichever format it has. */
final class AccessLog {
  private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;]*m");
  private static final Pattern ZERO_FRACTION = Pattern.compile("\\.0+(?!\\d)");
  private static final Pattern REPEATED =
      Pattern.compile("[^\"{]*: message repeated (\\d{1,6}) times: \\[ ?(.*)]");

  private final LogFormat format;
  private final FileScan scan;
  private long requests;
  private long messages;
  private String firstMessage = "";

  private AccessLog(LogFormat format, FileScan scan) {
    this.format = format;
    this.scan = scan;
  }

  /** The reader for a file that starts with these lines, if it is a log. */
  static Optional<AccessLog> of(List<String> head, FileScan scan) {
    List<Supplier<LogFormat>> formats =
        List.of(
            W3cLog::new,
            () -> new JsonLinesLog(scan.options),
            EnvoyLog::new,
            () -> LoadBalancerLog::application,
            () -> LoadBalancerLog::classic,
            HaproxyLog::new,
            // The common and combined logs of nginx and Apache: host - user [time] "request" ...
            () -> LogFormat::bracketed);
    Times times = scan.times.copy();
    Predicate<Line> request =
        line -> line instanceof Entry entry && times.read(entry.time()) != Times.NONE;
    return formats.stream()
        .filter(format -> count(head, format.get(), request) > head.size() / 10)
        .findFirst()
        .or(() -> formats.stream().filter(format -> looksLike(head, format.get())).findFirst())
        .map(format -> new AccessLog(format.get(), scan));
  }

  void read() throws IOException {
    scan.unreadable.advise(format::advice);
    try (BoundedReader text = BoundedReader.open(scan.file);
        BufferedReader lines = new BufferedReader(text, 1 << 16)) {
      long number = 0;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        text.endOfRecord();
        take(line, ++number);
      }
    }
    if (requests == 0 && scan.unreadable.count() == 0) {
      throw new SetupException(("it holds no requests. " + format.advice()).strip());
    }
    format.explain(scan.notes);
    if (messages > 0) {
      scan.notes.add("Left out " + Words.count(messages, "line") + firstMessage);
    }
  }

  private void take(String line, long number) {
    String own = plain(line);
    // rsyslog folds equal lines into one.
    Matcher folded = own.endsWith("]") ? REPEATED.matcher(own) : null;
    int copies = 1;
    if (folded != null && folded.matches()) {
      copies = Integer.parseInt(folded.group(1));
      own = folded.group(2);
    }
    Line parsed = format.parse(own);
    long time = parsed instanceof Entry entry ? scan.times.read(entry.time()) : Times.NONE;
    if (parsed instanceof Entry entry && time != Times.NONE) {
      requests++;
      for (int copy = 0; copy < copies; copy++) {
        scan.request(arrival(time, entry), entry.request());
      }
    } else if (parsed == Aside.MESSAGE) {
      if (messages++ == 0) {
        firstMessage = " with no HTTP request, such as line " + number + ": " + Options.quote(line);
      }
    } else if (parsed != Aside.DIRECTIVE && !own.isEmpty()) {
      scan.unreadable.add("line " + number, line);
    }
  }

  /** A time in whole seconds moves by whole seconds, so that it does not pass for an exact one. */
  private static long arrival(long time, Entry entry) {
    if (entry.took() == 0) {
      return time;
    }
    boolean fine = time % Times.SECOND != 0 || ZERO_FRACTION.matcher(entry.time()).find();
    long took =
        fine ? Math.round(entry.took() * Times.SECOND) : Math.round(entry.took()) * Times.SECOND;
    return time - took;
  }

  /** A file may start with no request that can be read, and its format knows what to say. */
  private static boolean looksLike(List<String> head, LogFormat format) {
    return count(head, format, line -> true) * 2 > head.size() && !format.advice().isEmpty();
  }

  private static long count(List<String> head, LogFormat format, Predicate<Line> test) {
    long count = 0;
    for (String text : head) {
      Line line = format.parse(plain(text));
      count += line != null && test.test(line) ? 1 : 0;
    }
    return count;
  }

  /** A copied line has colour codes or no-break spaces, and a joined file byte order marks. */
  private static String plain(String line) {
    String uncoloured = line.indexOf('\u001b') < 0 ? line : COLOUR.matcher(line).replaceAll("");
    return uncoloured.replace('\u00a0', ' ').replace('\ufeff', ' ').strip();
  }
}
