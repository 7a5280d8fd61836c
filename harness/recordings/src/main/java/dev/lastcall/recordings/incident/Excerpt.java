package dev.lastcall.recordings.incident;

import dev.lastcall.recordings.Recording;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The part of a recording that an incident replays.
 *
 * @param surge counted from the excerpt's start
 */
public record Excerpt(Recording recording, Surge surge) {
  private static final int LONG_SECONDS = 120;

  /** The window that the options give, or else the surge with some calm on each side. */
  public static Excerpt of(Path file, Map<String, String> options, Scenario like) {
    Recording all = Recording.read(file, options);
    double[] rates = all.values();
    Optional<Surge> found = Surge.find(rates);
    if (found.isEmpty() && !options.containsKey("from") && !options.containsKey("to")) {
      throw new SetupException(
          String.format(
              "%s: found no surge, since the load never rises by half. To replay a part of it"
                  + " anyway, give --from and --to. It runs %s.",
              file, all.span()));
    }
    Surge surge = found.orElseGet(() -> Surge.whole(rates));
    double speed = all.factor("speed");
    long recovery =
        like.workloads().stream()
            .map(w -> w.expect().recovery())
            .filter(Objects::nonNull)
            .mapToLong(time -> time.toSeconds() + 3)
            .max()
            .orElse(0);
    int after = (int) Math.max(surge.margin(), Math.min(rates.length, recovery * speed));
    int from = options.containsKey("from") ? 0 : Math.max(0, surge.start() - surge.margin());
    int to = options.containsKey("to") ? rates.length : Math.min(rates.length, surge.end() + after);
    return new Excerpt(all.cut(from, to), surge.from(from));
  }

  /** When a second of the recording is played. */
  public Duration played(long second) {
    return Duration.ofMillis(Math.round((double) second * 1000 / recording.factor("speed")));
  }

  public Duration length() {
    return played(recording.values().length);
  }

  /** What was found, and what the options do to it. */
  public List<String> summary() {
    List<String> lines = new ArrayList<>();
    lines.add("Replays the recording " + recording.span() + ", in " + Words.time(length()) + ".");
    if (surge.peak() > surge.calm()) {
      lines.add(
          String.format(
              Locale.ROOT,
              "The surge runs from %s to %s of the replay. The recorded rate rises from %.1f/s to"
                  + " %.1f/s.",
              Words.time(played(surge.start())),
              Words.time(played(surge.end())),
              surge.calm(),
              surge.peak()));
    }
    double scale = recording.factor("scale");
    double speed = recording.factor("speed");
    if (speed != 1 || scale != 1) {
      lines.add(
          String.format(
              "The replay sends %s of the requests, at %s of the recorded rate. A backlog has %s of"
                  + " the time to build.",
              Words.percent(scale), Words.percent(scale * speed), Words.percent(1 / speed)));
    }
    return lines;
  }

  public List<String> advice() {
    return length().toSeconds() <= LONG_SECONDS
        ? List.of()
        : List.of(
            "For a shorter test at the same rate, give --speed 10 --scale 0.1; or choose --from and"
                + " --to.");
  }
}
