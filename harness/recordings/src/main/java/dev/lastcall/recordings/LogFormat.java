package dev.lastcall.recordings;

import org.jspecify.annotations.Nullable;

/** The lines of one kind of access log. An instance sees one file's lines, in order. */
interface LogFormat {

  /** What a line holds. */
  sealed interface Line {}

  /**
   * A request.
   *
   * @param time as written
   * @param request "METHOD target", or as much of that as the log has
   * @param took the seconds from its arrival to that time
   */
  record Entry(String time, String request, double took) implements Line {
    Entry(String time, String request) {
      this(time, request, 0);
    }
  }

  /** A line of this format that is not a request. */
  enum Aside implements Line {
    /** Describes the file. */
    DIRECTIVE,
    /** Something else that the server logged. */
    MESSAGE
  }

  /** What the line holds, or null if it is not in this format. */
  @Nullable Line parse(String line);

  /** What to do about a file of this format whose requests cannot be read, or empty. */
  default String advice() {
    return "";
  }

  /** Adds what was taken for granted in the lines so far. */
  default void explain(Notes notes) {}

  /** Reads {@code [time] "request"} at the end of the first bracket that a quote follows. */
  static @Nullable Line bracketed(String line) {
    int close = line.indexOf("] \"");
    // Envoy logs a TCP connection, such as one to a database, with no protocol and no status.
    if (line.startsWith("] \"- - -\" 0 ", close)) {
      return Aside.MESSAGE;
    }
    int open = line.lastIndexOf('[', close);
    int end = line.indexOf('"', close + 3);
    return open < 0 || end < 0
        ? null
        : new Entry(line.substring(open + 1, close), line.substring(close + 3, end));
  }
}
