package dev.lastcall.files.read;

import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The files that a scenario names. */
public final class NamedFiles {
  private NamedFiles() {}

  /**
   * Refuses a scenario that names a file or folder which is not there.
   *
   * @throws RuleException with the key that names it
   */
  public static void require(Scenario scenario) {
    Key target = Key.of("target");
    Artifact artifact = scenario.target().artifact();
    if (artifact instanceof Artifact.Jar jar) {
      require(target.then("jar"), jar.file(), Files::isRegularFile, "file");
    } else if (artifact instanceof Artifact.Dockerfile dockerfile) {
      require(target.then("dockerfile"), dockerfile.file(), Files::isRegularFile, "file");
    } else if (artifact instanceof Artifact.Command command) {
      require(target.then("folder"), command.folder(), Files::isDirectory, "folder");
    }
    scenario.dependencies().forEach((name, it) -> require(Key.of("dependencies", name), it));
  }

  /** The text of a request's body, under the size limit of any file that a scenario names. */
  public static String text(Path file) {
    return SourceFile.read(file).text();
  }

  /** Says that a path is not what it should be, and what may have been meant. */
  static String missing(Path path, String kind) {
    if (Files.exists(path)) {
      return path + " is not a " + kind + ".";
    }
    return "there is no " + kind + " " + path + "." + advice(path);
  }

  private static void require(Key key, Dependency dependency) {
    if (dependency instanceof Dependency.Postgres postgres) {
      for (int i = 0; i < postgres.init().size(); i++) {
        require(
            key.then("postgres", "init").item(i),
            postgres.init().get(i),
            Files::exists,
            "file or folder");
      }
    } else if (dependency instanceof Dependency.Http http && http.stubs() != null) {
      require(key.then("http", "stubs"), http.stubs(), Files::isDirectory, "folder");
    }
  }

  private static void require(Key key, Path path, Predicate<Path> isThere, String kind) {
    if (!isThere.test(path)) {
      throw key.broken(missing(path, kind));
    }
  }

  private static String advice(Path path) {
    String text = path.toString();
    if (text.contains("${") || text.contains("*") || text.contains("/~/")) {
      return " A path takes no placeholder, * or ~.";
    }
    if (text.contains("\\") && text.contains("/")) {
      return " Write / between folders.";
    }
    String build = text.endsWith(".jar") ? " Is it built?" : "";
    try (Stream<Path> siblings = Files.list(path.toAbsolutePath().resolveSibling(""))) {
      List<String> names =
          siblings.limit(1000).map(it -> String.valueOf(it.getFileName())).sorted().toList();
      return Spelling.nearest(String.valueOf(path.getFileName()), names)
          .map(near -> " Did you mean " + Spelling.quote(near) + "?")
          .orElse(build);
    } catch (IOException noFolder) {
      return build;
    }
  }
}
