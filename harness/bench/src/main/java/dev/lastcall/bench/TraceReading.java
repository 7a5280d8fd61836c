package dev.lastcall.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reading a 1 GB access log in a 256 MB heap, beside one of 100 MB. */
final class TraceReading {
  private static final int PER_SECOND = 500;
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.ENGLISH)
          .withZone(ZoneOffset.UTC);

  static void run(Workshop workshop) throws IOException, InterruptedException {
    double small = measure(workshop, 100);
    double large = measure(workshop, 1000);
    Workshop.say("ten times the log takes %.1f times as long", large / small);
  }

  private static double measure(Workshop workshop, long megabytes)
      throws IOException, InterruptedException {
    Path log = workshop.folder().resolve("access.log");
    long lines = write(log, megabytes * 1_000_000);
    long began = System.nanoTime();
    String curve = workshop.lastcall("-Xmx256m", "trace", log.toString());
    double seconds = Workshop.secondsSince(began);
    Files.delete(log);
    long read =
        Pattern.compile("(?m)^\\d+,(\\d+)$")
            .matcher(curve)
            .results()
            .mapToLong(row -> Long.parseLong(row.group(1)))
            .sum();
    Workshop.say("%d MB: %d of %d requests read in %.1f s", megabytes, read, lines, seconds);
    return seconds;
  }

  private static long write(Path log, long bytes) throws IOException {
    long lines = 0;
    try (Writer out = Files.newBufferedWriter(log)) {
      for (long size = 0; size < bytes; lines++) {
        String line =
            "192.0.2."
                + lines % 250
                + " - - ["
                + STAMP.format(Instant.ofEpochSecond(1_772_366_400 + lines / PER_SECOND))
                + "] \"POST /thumbnails/"
                + lines
                + " HTTP/1.1\" 202 17 \"-\" \"Mozilla/5.0 (X11; Linux x86_64)"
                + " AppleWebKit/537.36\"\n";
        out.write(line);
        size += line.length();
      }
    }
    return lines;
  }
}
