package dev.lastcall.engine.outcome;

import dev.lastcall.history.Sight;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Outcomes from the target's log, matched and timed as each line arrives. */
final class LogSource implements Source {

  private static final Pattern COLOR = Pattern.compile("\\e\\[[0-9;]*m");

  /** How a line names a task and its state. */
  interface Format {
    void find(String line, long nanoTime, Consumer<Match> sink);

    boolean hasState();

    String advice();
  }

  private final Format format;
  private final long lag;
  private final Queue<Match> matches = new ConcurrentLinkedQueue<>();

  LogSource(Format format, long lag) {
    this.format = format;
    this.lag = lag;
  }

  void offer(String printed, int life) {
    long arrived = System.nanoTime();
    format.find(
        printed.indexOf('\u001b') < 0 ? printed : COLOR.matcher(printed).replaceAll(""),
        arrived,
        match -> matches.add(match.by(life)));
  }

  @Override
  public Sight sight() {
    return new Sight(Sight.Kind.LOG, true, format.hasState(), false, lag, null);
  }

  @Override
  public boolean read(Reading reading, Consumer<Match> sink) {
    for (int left = matches.size(); left > 0; left--) {
      sink.accept(matches.remove());
    }
    return true;
  }

  @Override
  public String advice() {
    return format.advice() + " The target must flush each line: for Python, set PYTHONUNBUFFERED.";
  }
}
