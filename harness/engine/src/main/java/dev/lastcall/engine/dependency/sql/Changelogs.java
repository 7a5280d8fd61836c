package dev.lastcall.engine.dependency.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.dependency.InputFiles;
import dev.lastcall.scenario.SetupException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Refuses Liquibase's XML, YAML and JSON changelogs, which only Liquibase can turn into SQL. */
final class Changelogs {
  static final String ADVICE =
      "Leave `init` out and let the target migrate the database, or give `init` the SQL that"
          + " `liquibase update-sql` prints.";

  private static final Pattern CHANGELOG =
      Pattern.compile("(?m)<(\\w+:)?databaseChangeLog\\b|(^|\\{)\\s*\"?databaseChangeLog\"?\\s*:");
  private static final Pattern OWN_STEPS = Pattern.compile("\\b(changeSet|include)\\b");

  static void refuse(Path file, String text) {
    if (!InputFiles.endsWith(file, ".sql") && CHANGELOG.matcher(text).find()) {
      throw new SetupException(
          file + ": is a Liquibase changelog, and only formatted SQL ones can be run. " + ADVICE);
    }
  }

  /** One that has only includeAll runs the folder's files in order of path, as Lastcall does. */
  static void refuseInFolder(Path file) {
    if (file.toString().matches("(?i).*\\.(xml|ya?ml|json)")) {
      String text = new String(InputFiles.read(file), UTF_8);
      if (OWN_STEPS.matcher(text).find()) {
        refuse(file, text);
      }
    }
  }
}
