package dev.lastcall.mysql;

import static dev.lastcall.engine.dependency.FilesAndQueries.ask;
import static dev.lastcall.engine.dependency.FilesAndQueries.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.dependency.Dependencies;
import dev.lastcall.engine.dependency.DependencyBench;
import dev.lastcall.engine.dependency.sql.SqlScript;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What scripts do to a server, and how little of it the next run finds. */
abstract class ScriptCases {
  private final ServerUnderTest server;
  private final DependencyBench bench;
  @TempDir Path folder;

  ScriptCases(ServerUnderTest server) {
    this.server = server;
    bench = server.bench();
  }

  /** Each dump is what that product's mysqldump wrote, and only MySQL's names its database. */
  @Test
  void loadsADumpWithBinaryIdsTriggersAndRoutines() throws Exception {
    Path dump = Path.of("src/test/resources/dumps", server.kind() + ".sql");
    Dependencies run = bench.run(server.dependency(dump));

    assertThat(run.value("it.database"))
        .isEqualTo(server.kind().equals("mysql") ? "shop" : "lastcall");
    assertThat(run.value("it.url"))
        .isEqualTo(
            Placeholders.fill(
                "mysql://${it.user}:${it.password}@${it.host}:${it.port}/${it.database}",
                run::value));
    try (Connection target = server.asTarget(run)) {
      assertThat(ask(target, "select hex(id) from `order;s`"))
          .isEqualTo("FF0027225C0A0D1AC328E282F0908080");
      assertThat(ask(target, "select note from notes")).isEqualTo("L'Aquila; Zürich \\ -- # /* 😀");
      target.createStatement().execute("insert into `order;s` (id) values ('a')");
      assertThat(ask(target, "call total()")).isEqualTo("3");
    }
    try (Connection target =
        server.asTarget(new org.mariadb.jdbc.Driver(), run.value("it.jdbc-url"))) {
      assertThat(ask(target, "select count(*) from notes")).isEqualTo("2");
    }
  }

  @Test
  void runsFlywaysSpringsAndLiquibasesFiles() throws Exception {
    write(
        folder,
        "flyway/V1__steps.sql",
        "\uFEFF# Steps\r\ncreate table steps (name text, count int);\r\n",
        "flyway/V10__call.sql",
        "call step('flyway');",
        "flyway/V2__step.sql",
        "create procedure step(n text) begin if n <> '' then insert into steps (name) values (n);"
            + " end if; end;",
        "spring/data-mysql.sql",
        "call step('for-mysql')",
        "spring/data-mariadb.sql",
        "call step('for-mariadb')",
        "spring/data-postgres.sql",
        "call step('for-postgres')",
        "log.sql",
        """
        --liquibase formatted sql
        --changeset a:procedure endDelimiter://
        create procedure twice() begin call step('one'); call step('two'); end//
        --changeset a:call dbms:mysql,mariadb
        --precondition-table-exists table:steps
        call twice()
        --rollback delete from steps
        --changeset a:other dbms:postgresql
        call step('other')
        --changeset a:skipped
        --preconditions onFail:MARK_RAN
        --precondition-table-exists table:missing
        call step('skipped')
        --changeset a:failed failOnError:false
        call step('failed');
        delete from missing;
        """);
    bench.run(
        server.dependency(
            folder.resolve("flyway"), folder.resolve("spring"), folder.resolve("log.sql")));

    assertThat(server.ask("select group_concat(name order by name) from steps"))
        .isEqualTo("flyway,for-" + server.kind() + ",one,two");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          ~# one~select 1, /* two~*/ 2,~from where; | a b.sql:5: You have an error in your SQL syntax
          select 1;~~insert into missing values (1); | a b.sql:3: Table 'lastcall.missing' doesn't exist
          delimiter //~select 1; delete from missing// | a b.sql:2: Table 'lastcall.missing' doesn't exist
          create table t (a int); set autocommit = 0; insert into t values (1) | a b.sql: ends inside a transaction
          """)
  void namesTheFileAndLineOfWhatFailsOnARunningDatabase(String script, String message)
      throws IOException {
    Path file = Files.writeString(folder.resolve("a b.sql"), script.replace('~', '\n'));
    List<SqlScript> scripts = SqlScript.readAll(List.of(file), server.dependency());
    Dependencies run = bench.run(server.dependency());

    assertThatThrownBy(() -> run.runSql("it", scripts))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aWarmServerKeepsNothingOfTheLastRun() throws Exception {
    String settings =
        "select concat_ws(' ', @@sql_mode, @@time_zone, @@read_only, @@long_query_time,"
            + " @@autocommit)";
    write(
        folder,
        "a.sql",
        """
        create table t (id int primary key);
        create database `o``ther`;
        create table `o``ther`.u (id int, foreign key (id) references lastcall.t (id));
        create user 'o''ne'@'%'; create role reader;
        """);
    Dependency database = server.dependency(folder.resolve("a.sql"));
    Dependencies first = bench.run(database);
    String before = server.ask(settings);
    try (Connection earlier = server.asTarget(first);
        Statement statement = earlier.createStatement()) {
      statement.execute(
          "set global sql_mode = 'ANSI', global time_zone = '+03:00', global read_only = 1,"
              + " global long_query_time = 0.5, global autocommit = 0");
      statement.execute("begin");
      statement.execute("insert into t values (1)");

      assertThat(bench.run(database).value("it.host")).isEqualTo(first.value("it.host"));
      assertThat(server.ask("select count(*) from t")).isEqualTo("0");
      assertThat(server.ask(settings)).isEqualTo(before);
      assertThatThrownBy(() -> ask(earlier, "select 1")).isInstanceOf(SQLException.class);
    }
  }

  @Test
  void aServerThatCannotBeResetIsReplaced() throws Exception {
    String first = bench.run(server.dependency()).value("it.host");
    server.execute("alter user root identified by 'other'");

    assertThat(bench.run(server.dependency()).value("it.host")).isNotEqualTo(first);
  }
}
