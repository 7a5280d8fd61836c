package dev.lastcall.engine.trace;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An access log: one request a line. */
interface LogFormat {

  Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;]*m");

  /** The arrival time as written, and the request line. */
  record Entry(String time, String request) {}

  /** The line's request, or null if it is not in this format. */
  @Nullable Entry parse(String line);

  default boolean fits(List<String> head, Times times) {
    return head.stream()
            .map(line -> parse(plain(line)))
            .filter(entry -> entry != null && times.read(entry.time()) != Times.NONE)
            .count()
        > head.size() / 10;
  }

  default void read(Scan scan) throws IOException {
    try (Text text = Text.open(scan.file);
        BufferedReader lines = new BufferedReader(text, 1 << 16)) {
      long number = 0;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        number++;
        text.endOfRecord();
        Entry entry = parse(plain(line));
        long time = entry == null ? Times.NONE : scan.times.read(entry.time());
        if (entry != null && time != Times.NONE) {
          scan.request(time, entry.request());
        } else if (!line.isBlank()) {
          scan.unreadable.add("line " + number, line);
        }
      }
    }
  }

  /** Reads {@code [time] "request"} at the end of the first bracket that a quote follows. */
  static @Nullable Entry bracketed(String line) {
    int close = line.indexOf("] \"");
    int open = line.lastIndexOf('[', close);
    int end = line.indexOf('"', close + 3);
    return open < 0 || end < 0
        ? null
        : new Entry(line.substring(open + 1, close), line.substring(close + 3, end));
  }

  /** A line copied from a terminal or a web page has colour codes or no-break spaces. */
  private static String plain(String line) {
    String uncoloured = line.indexOf('\u001b') < 0 ? line : COLOUR.matcher(line).replaceAll("");
    return uncoloured.replace('\u00a0', ' ').strip();
  }
}
