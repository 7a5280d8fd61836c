package dev.lastcall.engine.dependency.sql;

import dev.lastcall.engine.dependency.InputFiles;
import dev.lastcall.scenario.SetupException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts the SQL files of a folder in the order in which their migration tool would run them. */
final class Migrations {
  private static final Pattern FLYWAY = Pattern.compile("([VB])(\\d+(?:[._]\\d+)*)(?:__.*)?");
  private static final Pattern UNDO =
      Pattern.compile("U\\d+(?:[._]\\d+)*__.*|(?i:(?:.*\\.|\\d+[_-])?(?:down|undo|rollback))");
  private static final String SCHEMA = "schema(-.*)?";
  private static final Pattern PLATFORM =
      Pattern.compile(
          "(schema|data)-(h2|hsql|hsqldb|derby|sqlite|mysql|mariadb|postgres|postgresql|oracle"
              + "|sqlserver|mssql|db2)");
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  static List<Path> inOrder(Path folder, List<String> platforms) {
    List<Path> all = InputFiles.under(folder);
    all.forEach(Changelogs::refuseInFolder);
    List<Path> scripts =
        all.stream()
            .filter(file -> InputFiles.endsWith(file, ".sql"))
            .filter(file -> !UNDO.matcher(stem(file)).matches())
            .filter(file -> isFor(platforms, file, all))
            .toList();
    List<Path> schemas = scripts.stream().filter(file -> stem(file).matches(SCHEMA)).toList();
    List<Path> files =
        scripts.stream()
            .sorted(
                Comparator.comparing(file -> padded(InputFiles.name(folder, turn(file, schemas)))))
            .toList();
    if (files.isEmpty()) {
      throw new SetupException(folder + ": holds no .sql files to run");
    }
    boolean flyway = files.stream().map(Migrations::stem).anyMatch(FLYWAY.asMatchPredicate());
    List<Path> left = new ArrayList<>(files);
    List<Path> repeatable = take(left, "R__.*");
    repeatable.sort(Comparator.comparing(file -> stem(file).replace('_', ' ')));
    List<Path> last = take(left, "afterMigrate(__.*)?");
    List<Path> first = take(left, "beforeMigrate(__.*)?");
    return Stream.of(first, flyway ? byVersion(left) : left, repeatable, last)
        .flatMap(List::stream)
        .toList();
  }

  /** Of Spring's files for several platforms, only that for the best of these runs. */
  private static boolean isFor(List<String> platforms, Path file, List<Path> all) {
    Matcher name = PLATFORM.matcher(stem(file));
    return !name.matches()
        || platforms.stream()
            .filter(
                each ->
                    each.equals(name.group(2))
                        || all.contains(file.resolveSibling(name.group(1) + "-" + each + ".sql")))
            .limit(1)
            .anyMatch(name.group(2)::equals);
  }

  /** The name to sort a file by: Spring runs data.sql right after the schema.sql beside it. */
  private static Path turn(Path file, List<Path> schemas) {
    boolean data =
        stem(file).matches("data(-.*)?")
            && schemas.stream().anyMatch(one -> file.resolveSibling(one.getFileName()).equals(one));
    return data ? file.resolveSibling("schema.sql+" + file.getFileName()) : file;
  }

  private static List<Path> byVersion(List<Path> files) {
    var versioned = new TreeMap<String, Path>();
    var baselines = new TreeMap<String, Path>();
    for (Path file : files) {
      Matcher name = FLYWAY.matcher(stem(file));
      if (!name.matches()) {
        throw new SetupException(
            file
                + ": has no version, unlike the migrations beside it, so its turn is unknown. Name"
                + " it like V3__add_index.sql, or move it and list it in `init`.");
      }
      String version = padded(name.group(2).replace('_', '.').replaceFirst("(\\.0+)+$", ""));
      Path same = (name.group(1).equals("V") ? versioned : baselines).put(version, file);
      if (same != null) {
        throw new SetupException(file + ": has the same version as " + same);
      }
    }
    if (!baselines.isEmpty()) {
      // A baseline stands for every migration up to its version.
      versioned.headMap(baselines.lastKey()).clear();
      versioned.put(baselines.lastKey(), baselines.lastEntry().getValue());
    }
    return List.copyOf(versioned.values());
  }

  private static List<Path> take(List<Path> files, String stem) {
    List<Path> taken = new ArrayList<>(files);
    taken.removeIf(file -> !stem(file).matches(stem));
    files.removeAll(taken);
    return taken;
  }

  /** Text that sorts by the value of the numbers in it. */
  private static String padded(String text) {
    return NUMBER
        .matcher(text)
        .replaceAll(digits -> String.format(Locale.ROOT, "%040d", new BigInteger(digits.group())));
  }

  private static String stem(Path file) {
    String name = file.getFileName().toString();
    return name.substring(0, name.length() - ".sql".length());
  }
}
