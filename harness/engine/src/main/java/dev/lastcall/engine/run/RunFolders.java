package dev.lastcall.engine.run;

import dev.lastcall.engine.log.TargetLog;
import dev.lastcall.report.HistoryFile;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Where runs are saved. */
public final class RunFolders {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyy-MM-dd-HHmmss-", Locale.ROOT);
  private static final List<String> REPORTS =
      List.of("report.json", "report.html", "junit.xml", "summary.md");

  private RunFolders() {}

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

  /** Makes a run's folder. An earlier verdict there must not outlive a run that dies. */
  static void prepare(Path folder) {
    try {
      Files.createDirectories(folder);
      for (String report : REPORTS) {
        Files.deleteIfExists(folder.resolve(report));
      }
      Files.deleteIfExists(folder.resolve(HistoryFile.NAME));
      Files.write(folder.resolve(TargetLog.FILE_NAME), new byte[0]);
    } catch (IOException e) {
      throw unusable(folder, e);
    }
  }

  private static SetupException unusable(Path folder, IOException e) {
    return new SetupException(
        "Cannot write to %s (%s). Choose another folder with --out or lastcall.out."
            .formatted(folder, e.getClass().getSimpleName()),
        e);
  }
}
