package dev.lastcall.engine.run;

import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Notices a full disk, which would otherwise look like a target that records no outcomes. */
final class Disks {
  private static final long LEAST_FREE = 1 << 20;

  /** Checks the run's folder, and the temporary one that holds a local target's files. */
  static void requireRoom(Path runFolder) {
    for (Path folder : List.of(runFolder, Path.of(System.getProperty("java.io.tmpdir")))) {
      try {
        if (Files.getFileStore(folder).getUsableSpace() < LEAST_FREE) {
          throw new SetupException(
              "The disk that holds " + folder + " is full. Free some space, and run again.");
        }
      } catch (IOException e) {
        throw new SetupException("Cannot use the folder " + folder + ": " + e, e);
      }
    }
  }
}
