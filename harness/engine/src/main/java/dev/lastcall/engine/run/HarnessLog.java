package dev.lastcall.engine.run;

import dev.lastcall.engine.http.JettyLog;
import dev.lastcall.engine.log.Secrets;
import dev.lastcall.report.OutputFiles;
import dev.lastcall.report.write.Seal;
import dev.lastcall.scenario.SetupException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/**
 * What Lastcall says about itself: the HTTP client's log, and its own threads if a run hangs. The
 * file is written at once, since a run that hangs is often killed.
 */
final class HarnessLog extends Handler implements AutoCloseable {
  private static final int MOST_CHARACTERS = 1 << 20;

  private final Logger jetty = JettyLog.logger();
  private final Path file;
  private final Secrets secrets;
  private final StringBuilder text = new StringBuilder();

  HarnessLog(Path folder, Secrets secrets) {
    file = folder.resolve(OutputFiles.HARNESS_LOG);
    this.secrets = secrets;
    jetty.addHandler(this);
  }

  @Override
  public synchronized void publish(LogRecord entry) {
    if (text.length() < MOST_CHARACTERS) {
      text.append(secrets.redact(new SimpleFormatter().format(entry)));
      flush();
    }
  }

  /** Saves the stack of every thread of this JVM, and returns where. */
  synchronized Path dumpThreads(String why) {
    StringBuilder dump = new StringBuilder(Instant.now() + " " + why + "\n");
    for (var thread : ManagementFactory.getThreadMXBean().dumpAllThreads(false, false)) {
      dump.append("\n\"%s\" %s".formatted(thread.getThreadName(), thread.getThreadState()));
      if (thread.getLockOwnerName() != null) {
        dump.append(", waiting for \"%s\"".formatted(thread.getLockOwnerName()));
      }
      Arrays.stream(thread.getStackTrace()).forEach(frame -> dump.append("\n\tat ").append(frame));
      dump.append('\n');
    }
    text.append(secrets.redact(dump.toString()));
    flush();
    return file;
  }

  @Override
  public synchronized void flush() {
    try {
      Seal.write(file, text.toString());
    } catch (SetupException diskTrouble) {
      // If it lasts, the run's own save will report it.
    }
  }

  @Override
  public synchronized void close() {
    jetty.removeHandler(this);
  }
}
