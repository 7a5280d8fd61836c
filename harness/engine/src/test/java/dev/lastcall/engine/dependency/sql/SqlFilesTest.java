package dev.lastcall.engine.dependency.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.dependency.DependencyBench;
import dev.lastcall.engine.dependency.FilesAndQueries;
import dev.lastcall.engine.dependency.InputFiles;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlFilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "beforeMigrate V1__a V1_1__b V1.2__c z/V2__d V10__e R__a R__b afterMigrate | U2__d"
            + " .hidden/V3__x",
        "B2__all V3__c | V1__a V2__b B1__old",
        "2_users.up 10_orders.up | 2_users.down 10_orders.down",
        "2024-01-02_a/up 2024-01-10_b/up | 2024-01-02_a/down",
        "1-schema 2-shut_down 10-data | rollback",
        "1_roles schema-postgresql schema data-postgresql data views | schema-h2 data-mysql",
        "a/data a/extra b/schema b/data | b/data-h2"
      })
  void ordersAFolder(String run, String leftOut) throws IOException {
    for (String name : (run + " " + leftOut).split(" ", -1)) {
      FilesAndQueries.write(folder, name + ".sql", "");
    }
    FilesAndQueries.write(folder, "README.md", "");
    assertThat(Migrations.inOrder(folder, List.of("postgresql")))
        .map(file -> InputFiles.name(folder, file).replace(".sql", ""))
        .containsExactly(run.split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "V1__a.sql | V1.0__b.sql | has the same version as",
        "V1__a.sql | seed.sql | seed.sql: has no version",
        "a.down.sql | notes.txt | holds no .sql files"
      })
  void refusesAFolderWithNoClearOrder(String one, String other, String message) throws IOException {
    FilesAndQueries.write(folder, one, "", other, "");
    assertRefused(folder, message);
  }

  @Test
  void refusesWhatIsNotSql() throws IOException {
    FilesAndQueries.write(folder, "a.sql", "select 1;\n\\connect shop\n");
    assertRefused(folder.resolve("a.sql"), "a.sql:2: \\connect shop is a psql command");
    assertRefused(folder.resolve("b.sql"), "b.sql: no such file");
    for (String charset : List.of("UTF-16", "UTF-16LE", "ISO-8859-1")) {
      Files.write(folder.resolve("c.sql"), "select 'é'".getBytes(charset));
      assertRefused(folder.resolve("c.sql"), "c.sql: not UTF-8 text");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "log.xml | <?xml version='1.0'?><databaseChangeLog><changeSet/></databaseChangeLog>",
        "log.yaml | databaseChangeLog: [include: {file: b.sql}]",
        "log.json | {\"databaseChangeLog\": [{\"changeSet\": {}}]}"
      })
  void leavesOtherChangelogsToTheTarget(String name, String text) throws IOException {
    FilesAndQueries.write(folder, name, text, "a.sql", "select 1");
    assertRefused(folder.resolve(name), "let the target migrate");
    assertRefused(folder, name + ": is a Liquibase changelog");
  }

  @Test
  void aChangelogThatOnlyIncludesItsFolderIsNoObstacle() throws IOException {
    FilesAndQueries.write(
        folder, "log.yaml", "databaseChangeLog: [includeAll: {path: .}]", "a.sql", "");
    assertThat(Migrations.inOrder(folder, List.of("postgresql")))
        .containsExactly(folder.resolve("a.sql"));
  }

  private static void assertRefused(Path init, String message) {
    assertThatThrownBy(() -> SqlScript.readAll(List.of(init), DependencyBench.POSTGRES))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(message);
  }
}
