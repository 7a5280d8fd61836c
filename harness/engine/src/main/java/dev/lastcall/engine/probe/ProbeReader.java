package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Task;
import dev.lastcall.probe.log.Format;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the probe's event files, one for each JVM that the target started, into evidence. */
public final class ProbeReader {
  private final TargetProcess target;
  private final RunClock clock;
  private final List<EventFile> files = new ArrayList<>();
  private int filesRead;
  private long fetched = Long.MIN_VALUE;
  private long copied;
  private @Nullable String failure;

  /** What to add to the target's times, once a life has shown that. */
  private @Nullable Long correction;

  /** A reader for all the lives of a target, which write into the same tools folder. */
  public ProbeReader(TargetProcess target, RunClock clock) {
    this.target = target;
    this.clock = clock;
  }

  /**
   * Reads the files that no earlier call has, whether or not their JVMs have ended. Whatever is
   * missing or wrong becomes the evidence's gap, never an exception.
   *
   * @param tasks the run's tasks by index, whose times in the first life correct the target's clock
   * @param until the time after which events are ignored, or {@link Micros#NEVER}
   */
  public ProbeEvidence readLife(List<Task> tasks, long until) {
    try {
      // An early copy is whole only if the target had exited by then.
      if (until != NEVER
          || fetched == Long.MIN_VALUE
          || fetched - target.ended().join().nanoTime() < 0) {
        fetch();
      }
      filesRead += files.size();
      return decode(tasks, until);
    } catch (IOException | RuntimeException e) {
      failure = "the probe's events could not be read: " + e.getMessage();
      return ProbeEvidence.absent(failure);
    } finally {
      forget();
    }
  }

  /** Copies the files while an engine is still tearing down a target whose output has ended. */
  public void fetchEarly() {
    try {
      fetch();
    } catch (IOException | RuntimeException triedAgainLater) {
      forget();
    }
  }

  private void fetch() throws IOException {
    forget();
    fetched = System.nanoTime();
    for (int next = filesRead; next < Format.MAX_FILES; next++) {
      String path = target.site().tools() + "/" + Format.FILE_PREFIX + next;
      try (InputStream in = target.read(path, 0).orElse(null)) {
        if (in == null) {
          return;
        }
        EventFile file = new EventFile();
        files.add(file);
        file.fetch(in, target, path);
        copied = clock.now();
      }
    }
  }

  /** Deletes the copies. */
  public void forget() {
    files.forEach(EventFile::delete);
    files.clear();
    fetched = Long.MIN_VALUE;
  }

  private ProbeEvidence decode(List<Task> tasks, long until) throws IOException {
    // The files that an earlier life left unread would pass for this one's.
    if (failure != null) {
      return ProbeEvidence.absent(failure);
    }
    if (files.isEmpty() && filesRead < Format.MAX_FILES) {
      return ProbeEvidence.absent(
          "the target ran no JVM of Java 17 or later that took the probe from JAVA_TOOL_OPTIONS");
    }
    long origin = ChronoUnit.MICROS.between(Instant.EPOCH, clock.origin());
    if (correction == null) {
      ClockSkew skew = new ClockSkew(tasks);
      for (EventFile file : files) {
        file.replay(origin, NEVER, skew);
      }
      correction = skew.correction(copied);
    }
    EvidenceBuilder evidence = new EvidenceBuilder();
    for (EventFile file : files) {
      JvmEvents jvm = new JvmEvents(evidence, tasks.size());
      file.replay(origin - correction, until, jvm).ifPresent(evidence::gap);
      jvm.finish(file.outOfMemory(origin - correction, until));
    }
    if (filesRead == Format.MAX_FILES) {
      evidence.gap("the probe follows only the target's first " + Format.MAX_FILES + " JVMs");
    }
    return evidence.build();
  }
}
