package dev.lastcall.engine.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.report.write.WholeFile;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Copies the log to its file while the run goes on, so that a harness that is killed leaves
 * evidence. It has its own thread, since a slow disk must not delay the target or a listener.
 */
final class LiveLog implements AutoCloseable {
  private static final long BEAT_MILLIS = 50;

  // These two bound the work that a target that logs without end can cause beside the driver.
  private static final int MOST_IN_A_BEAT = 256 << 10;
  private static final int START_AND_END = 1 << 20;

  private static final int LARGEST_FILE = 15 << 20;
  private static final String BEFORE_LOAD =
      "+0.000 [lastcall had not begun the load, so times count from the start of the run]\n";

  private final TargetLog log;
  private final Secrets secrets;
  private final Path file;
  private final RunClock runStart = RunClock.startingIn(Duration.ZERO);
  private final ScheduledExecutorService beat =
      Executors.newSingleThreadScheduledExecutor(Waiting.daemons("lastcall-log"));
  private volatile RunClock clock = runStart;

  /** The clock that the file's times are on, or null if the file must be written anew. */
  private @Nullable RunClock written;

  private long next;
  private boolean closed;

  LiveLog(TargetLog log, Secrets secrets, Path file) {
    this.log = log;
    this.secrets = secrets;
    this.file = file;
  }

  Path file() {
    return file;
  }

  void start() {
    var unused =
        beat.scheduleWithFixedDelay(this::catchUp, BEAT_MILLIS, BEAT_MILLIS, TimeUnit.MILLISECONDS);
  }

  void loadBegins(RunClock loadClock) {
    clock = loadClock;
  }

  synchronized void catchUp() {
    if (closed) {
      return;
    }
    RunClock now = clock;
    try {
      if (!now.equals(written) || Files.size(file) > LARGEST_FILE) {
        rewrite(now);
      } else {
        append(now);
      }
    } catch (IOException | SetupException e) {
      // The file keeps what it has. If the trouble lasts, the run's own save will report it.
      written = null;
    }
  }

  private void rewrite(RunClock now) {
    List<LogLine> lines = log.startAndEnd(START_AND_END);
    WholeFile.write(
        file,
        bytes -> {
          Writer out = new OutputStreamWriter(bytes, UTF_8);
          out.write(now.equals(runStart) ? BEFORE_LOAD : "");
          LogLine.write(lines, 0, now, secrets, out);
        });
    written = now;
    next = lines.isEmpty() ? 0 : lines.get(lines.size() - 1).number() + 1;
  }

  private void append(RunClock now) throws IOException {
    List<LogLine> lines = log.latest(next, MOST_IN_A_BEAT);
    if (!lines.isEmpty()) {
      try (Writer out = new OutputStreamWriter(Files.newOutputStream(file, APPEND), UTF_8)) {
        LogLine.write(lines, next, now, secrets, out);
      }
      next = lines.get(lines.size() - 1).number() + 1;
    }
  }

  /** Writes the last lines, and leaves the file alone from then on. */
  @Override
  public synchronized void close() {
    catchUp();
    closed = true;
    beat.shutdown();
  }
}
