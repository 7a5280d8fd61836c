package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Task;
import dev.lastcall.probe.log.Format;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns the probe's event files, one for each JVM that the target started, into evidence. */
public final class ProbeReader {
  private ProbeReader() {}

  /**
   * Reads what the probe has written so far, whether or not the target has ended. Whatever is
   * missing or wrong becomes the evidence's gap, never an exception.
   *
   * @param tasks the run's tasks by index, whose times correct the target's clock
   * @param until the time after which events are ignored, or {@link Micros#NEVER}
   */
  public static ProbeEvidence read(
      TargetProcess target, RunClock clock, List<Task> tasks, long until) {
    List<EventFile> files = new ArrayList<>();
    try {
      while (files.size() < Format.MAX_FILES) {
        Optional<EventFile> next =
            EventFile.fetch(target, target.tools() + "/" + Format.FILE_PREFIX + files.size());
        if (next.isEmpty()) {
          break;
        }
        files.add(next.get());
      }
      return decode(files, ChronoUnit.MICROS.between(Instant.EPOCH, clock.origin()), tasks, until);
    } catch (IOException | RuntimeException e) {
      return ProbeEvidence.absent("the probe's events could not be read: " + e.getMessage());
    } finally {
      files.forEach(EventFile::delete);
    }
  }

  private static ProbeEvidence decode(
      List<EventFile> files, long origin, List<Task> tasks, long until) throws IOException {
    if (files.isEmpty()) {
      return ProbeEvidence.absent(
          "the target ran no JVM of Java 17 or later that took the probe from JAVA_TOOL_OPTIONS");
    }
    Skew skew = new Skew(tasks);
    for (EventFile file : files) {
      file.replay(origin, NEVER, skew);
    }
    Evidence evidence = new Evidence();
    for (EventFile file : files) {
      file.replay(origin - skew.correction(), until, new JvmEvents(evidence, tasks.size()))
          .ifPresent(evidence::gap);
    }
    if (files.size() == Format.MAX_FILES) {
      evidence.gap("the probe follows only the target's first " + Format.MAX_FILES + " JVMs");
    }
    return evidence.build();
  }
}
