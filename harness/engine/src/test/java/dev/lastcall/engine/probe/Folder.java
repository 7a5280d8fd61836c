package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.history.Answer;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Task;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A tools folder on this machine, read as a runtime would read it. */
record Folder(Path path) {
  /** Tasks whose times say nothing about the target's clock. */
  static List<Task> untimed(int count) {
    return Collections.nCopies(
        count,
        new Task("t", 0, 0, 0, 0, NEVER, NEVER, 0, Answer.UNKNOWN, 0, null, Task.UNMEASURED));
  }

  ProbeEvidence read() {
    return read(RunClock.startingIn(Duration.ZERO), untimed(100), NEVER);
  }

  ProbeEvidence read(RunClock clock, List<Task> tasks, long until) {
    return reader(clock).readLife(tasks, until);
  }

  ProbeReader reader(RunClock clock) {
    var target =
        (TargetProcess)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {TargetProcess.class},
                (self, method, args) ->
                    method.getName().equals("site")
                        ? new TargetProcess.Site(
                            "", 0, 0, "", path.toString(), Map.of(), "TERM", Duration.ZERO, false)
                        : open(Path.of((String) args[0]), (long) args[1]));
    return new ProbeReader(target, clock);
  }

  private static Optional<InputStream> open(Path file, long offset) throws IOException {
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    InputStream in = Files.newInputStream(file);
    in.skipNBytes(offset);
    return Optional.of(in);
  }
}
