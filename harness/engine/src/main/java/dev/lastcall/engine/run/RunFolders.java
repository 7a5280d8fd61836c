package dev.lastcall.engine.run;

import dev.lastcall.engine.runtime.FolderLock;
import dev.lastcall.report.OutputFiles;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Where runs are saved. */
public final class RunFolders {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyy-MM-dd-HHmmss-", Locale.ROOT);

  private RunFolders() {}

  /**
   * A new folder for a call that names none: under {@code build} with Gradle, else the usual one.
   */
  public static Path byDefault(Path usualParent) {
    // Gradle sets this for tests, also in a subproject that has no script of its own.
    boolean gradle =
        System.getProperty("org.gradle.test.worker") != null || isGradleProject(Path.of(""));
    return fresh(gradle ? Path.of("build", "lastcall") : usualParent);
  }

  static boolean isGradleProject(Path folder) {
    return !Files.exists(folder.resolve("pom.xml"))
        && Stream.of("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")
            .anyMatch(script -> Files.exists(folder.resolve(script)));
  }

  /** Makes a folder under the parent that no other call has, named for the present time. */
  public static Path fresh(Path parent) {
    String stamp = STAMP.format(LocalDateTime.now(ZoneId.systemDefault()));
    try {
      Files.createDirectories(parent);
      for (int n = 1; ; n++) {
        try {
          return Files.createDirectory(parent.resolve(stamp + n));
        } catch (java.nio.file.FileAlreadyExistsException taken) {
          // Another run began in the same second.
        }
      }
    } catch (IOException e) {
      throw unusable(parent, e);
    }
  }

  /** Refuses scenarios that would be saved in the same folder, on any file system. */
  public static void requireDistinct(List<Scenario> scenarios) {
    Map<String, Scenario> byName = new HashMap<>();
    for (Scenario scenario : scenarios) {
      Scenario other = byName.put(scenario.name().toLowerCase(Locale.ROOT), scenario);
      if (other != null) {
        throw new SetupException(
            "%s and %s are both named \"%s\". Give one another name."
                .formatted(other.file(), scenario.file(), scenario.name()));
      }
    }
  }

  /** Makes and locks a run's folder. An earlier verdict there must not outlive a run that dies. */
  static FolderLock prepare(Path folder) {
    requireFree(folder);
    FolderLock lock = lock(folder);
    try {
      OutputFiles.REPORTS.removeFrom(folder);
      OutputFiles.EVIDENCE.removeFrom(folder);
      return lock;
    } catch (RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /** Refuses a run's folder that is in use, or where something of the user's is in the way. */
  static void requireFree(Path folder) {
    requireUnused(folder);
    OutputFiles.REPORTS.requireFreeIn(folder);
    OutputFiles.EVIDENCE.requireFreeIn(folder);
  }

  /** Refuses a folder that another call is using, and a path that is no folder. */
  public static void requireUnused(Path folder) {
    if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS) && !Files.isDirectory(folder)) {
      throw OutputFiles.inTheWay(folder);
    }
    try {
      if (FolderLock.isHeld(folder)) {
        throw inUse(folder);
      }
    } catch (IOException e) {
      throw unusable(folder, e);
    }
  }

  /** Makes a folder if need be, and keeps other calls out of it. */
  public static FolderLock lock(Path folder) {
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      return FolderLock.take(folder).orElseThrow(() -> inUse(folder));
    } catch (IOException e) {
      throw unusable(folder, e);
    }
  }

  private static SetupException inUse(Path folder) {
    return new SetupException(
        "Another Lastcall is still running in %s. Wait for it, or use another folder."
            .formatted(folder));
  }

  private static SetupException unusable(Path folder, IOException e) {
    return new SetupException(
        "Cannot write to %s (%s). Choose another folder with --out or lastcall.out."
            .formatted(folder, e.getClass().getSimpleName()),
        e);
  }
}
