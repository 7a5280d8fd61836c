package dev.lastcall.files.read;

import dev.lastcall.files.data.TestData;
import dev.lastcall.files.yaml.SourceFile;
import dev.lastcall.scenario.DeclaredKey;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.KeyType;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;

/** The files that a scenario names. */
public final class NamedFiles {
  private NamedFiles() {}

  /**
   * Refuses a scenario that names a file or folder which is not there.
   *
   * @throws RuleException with the key that names it
   */
  public static void require(Scenario scenario) {
    DeclaredKey.visit(Key.of(), scenario, NamedFiles::require);
    for (Workload workload : scenario.workloads()) {
      DeclaredKey.visit(Key.of(scenario, workload), workload, NamedFiles::require);
      boolean used = TestData.of(workload).isPresent();
      Key.of(scenario, workload)
          .then("submit", "data")
          .require(
              used || workload.submit().data() == null || scenario.workloads().size() > 1,
              "is not used. Put ${data.COLUMN} in the path, a header or the body.");
    }
  }

  private static void require(Key key, KeyType type, Object value) {
    if (type == KeyType.FOLDER) {
      require(key, (Path) value, Files::isDirectory, "folder");
    } else if (type == KeyType.PATH) {
      require(key, (Path) value, Files::exists, "file or folder");
    } else if (value instanceof Path file) {
      require(key, file, Files::isRegularFile, "file");
    }
  }

  private static void require(Key key, Path path, Predicate<Path> isThere, String kind) {
    if (!isThere.test(path)) {
      throw key.broken(SourceFile.missing(path, kind));
    }
  }
}
