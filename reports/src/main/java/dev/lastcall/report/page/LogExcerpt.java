package dev.lastcall.report.page;

import static dev.lastcall.history.Micros.NEVER;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The target's log around the signal, read in one pass and in bounded memory. */
final class LogExcerpt {
  private static final int BEFORE = 30;
  private static final int AFTER = 120;
  private static final int LAST = 50;
  private static final int WIDEST = 600;
  private static final Pattern STAMP = Pattern.compile("([+-]\\d{1,9}\\.\\d{1,6}) ?");

  /** A line of the log, or with {@code note} a line of ours among them. */
  record Line(long at, String text, boolean note) {
    String time() {
      return at == NEVER ? "" : String.format(Locale.ROOT, "%.3f", at / 1e6);
    }
  }

  private final List<Line> kept = new ArrayList<>();
  private final Deque<Line> recent = new ArrayDeque<>();
  private final long anchor;
  private long dropped;
  private int sinceAnchor;

  private LogExcerpt(long anchor) {
    this.anchor = anchor;
  }

  /** The lines around {@code anchor} and the last ones, with the events in their places. */
  static List<Line> read(Path log, long anchor, List<TimelineEvent> events) {
    if (!Files.isRegularFile(log)) {
      return List.of();
    }
    LogExcerpt excerpt = new LogExcerpt(anchor);
    try (var lines = new BufferedReader(new InputStreamReader(Files.newInputStream(log), UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        excerpt.add(parse(line));
      }
    } catch (IOException e) {
      throw new SetupException("Cannot read " + log + ": " + e, e);
    }
    excerpt.keepRecent();
    return excerpt.kept.isEmpty() ? List.of() : merge(excerpt.kept, events);
  }

  private static Line parse(String line) {
    Matcher stamp = STAMP.matcher(line);
    boolean stamped = stamp.lookingAt();
    String text = stamped ? line.substring(stamp.end()) : line;
    long at = stamped ? Math.round(Double.parseDouble(stamp.group(1)) * 1e6) : NEVER;
    return new Line(at, text.length() > WIDEST ? text.substring(0, WIDEST) + "…" : text, false);
  }

  private void add(Line line) {
    if (sinceAnchor == 0 && line.at() != NEVER && line.at() >= anchor) {
      while (recent.size() > BEFORE) {
        drop();
      }
      keepRecent();
      kept.add(line);
      sinceAnchor = 1;
    } else if (sinceAnchor > 0 && sinceAnchor < AFTER) {
      kept.add(line);
      sinceAnchor++;
    } else {
      recent.add(line);
      if (recent.size() > LAST) {
        drop();
      }
    }
  }

  private void drop() {
    recent.remove();
    dropped++;
  }

  private void keepRecent() {
    if (dropped > 0) {
      kept.add(new Line(NEVER, "… " + Words.count(dropped, "line") + " in target.log", true));
    }
    kept.addAll(recent);
    recent.clear();
    dropped = 0;
  }

  private static List<Line> merge(List<Line> lines, List<TimelineEvent> events) {
    Deque<Line> notes =
        events.stream()
            .filter(
                event ->
                    !event.kind().equals("fault")
                        && !event.label().equals(TimelineEvent.GRACE_ENDS))
            .map(event -> new Line(event.at(), event.label(), true))
            .collect(Collectors.toCollection(ArrayDeque::new));
    List<Line> merged = new ArrayList<>();
    for (Line line : lines) {
      // The log's times are cut to milliseconds.
      while (line.at() != NEVER && !notes.isEmpty() && notes.element().at() < line.at() + 1000) {
        merged.add(notes.remove());
      }
      merged.add(line);
    }
    merged.addAll(notes);
    return merged;
  }
}
