package dev.lastcall.engine.dependency.postgres;

import static dev.lastcall.engine.dependency.DependencyBench.NAME;
import static dev.lastcall.engine.dependency.FilesAndQueries.ask;
import static dev.lastcall.engine.dependency.FilesAndQueries.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.dependency.Dependencies;
import dev.lastcall.engine.dependency.DependencyBench;
import dev.lastcall.engine.dependency.sql.SqlScript;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

public abstract class DatabaseCases {
  private static final String DUMP =
      """
      --
      -- PostgreSQL database dump
      --

      \\restrict 8fJk2
      SET transaction_timeout = 0;
      SET client_encoding = 'UTF8';
      SELECT pg_catalog.set_config('search_path', '', false);
      CREATE TABLE public.towns (id integer, name text);
      ALTER TABLE public.towns OWNER TO "Shop";
      GRANT SELECT ON TABLE public.towns TO reader, auditor;

      COPY public.towns (id, name) FROM stdin;
      1\tL'Aquila; Zürich
      2\t\\N
      \\.

      \\unrestrict 8fJk2
      """;

  private final DependencyBench bench;
  @TempDir Path folder;

  protected DatabaseCases(DependencyBench bench) {
    this.bench = bench;
  }

  @Test
  void runsADumpThenMigrationsAndLeavesNothingForTheNextRun() throws Exception {
    write(
        folder,
        "dump.sql",
        "\uFEFF" + DUMP.replace("\n", "\r\n"),
        "db/V2__function.sql",
        "create role app; create function town() returns text as $$ begin return (select name from"
            + " towns where id = 1); end $$ language plpgsql;",
        "db/V10__view.sql",
        "create index concurrently on towns (id);\n"
            + "create view one as select town() where '{\"a\":1}'::jsonb ? 'a'",
        "db/U10__view.sql",
        "drop view one;");
    Dependency postgres = postgres("dump.sql", "db");
    bench.run(postgres);
    try (Connection earlier = bench.connectAsTarget();
        Statement statement = earlier.createStatement()) {
      assertThat(ask(earlier, "table one")).isEqualTo("L'Aquila; Zürich");
      statement.execute("insert into towns values (3, 'left over')");
      statement.execute("alter role current_user set statement_timeout = '17s'");
      statement.execute("alter system set lock_timeout = '19s'");
      statement.execute("select pg_reload_conf()");
      statement.execute("create database other");

      String started = ask(earlier, "select pg_postmaster_start_time()");

      bench.run(postgres);
      try (Connection harness = bench.connectAsHarness(NAME)) {
        assertThat(ask(harness, "select pg_postmaster_start_time()"))
            .as("the same server")
            .isEqualTo(started);
        assertThat(ask(harness, "select count(*) from towns")).isEqualTo("2");
        assertThat(ask(harness, "show statement_timeout")).isEqualTo("0");
        assertThat(ask(harness, "show lock_timeout")).isEqualTo("0");
        assertThat(ask(harness, "select count(*) from pg_database where datname = 'other'"))
            .isEqualTo("0");
      }
      assertThatThrownBy(() -> ask(earlier, "select 1")).isInstanceOf(SQLException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "alter role all set search_path = nowhere",
        "create database model is_template true"
      })
  void whatCannotBeUndoneDoesNotReachTheNextRun(String change) throws Exception {
    write(folder, "change.sql", change, "table.sql", "create table fresh (id int)");
    bench.run(postgres("change.sql"));

    bench.run(postgres("table.sql"));

    try (Connection harness = bench.connectAsHarness(NAME)) {
      assertThat(ask(harness, "select count(*) from public.fresh")).isEqualTo("0");
      assertThat(ask(harness, "select count(*) from pg_database where datname = 'model'"))
          .isEqualTo("0");
    }
  }

  @Test
  void runsSpringsFilesThenTheChangeSetsWhosePreconditionsHold() throws Exception {
    write(
        folder,
        "spring/data.sql",
        "insert into steps values ('data');",
        "spring/schema.sql",
        "create table steps (name text);",
        "log.sql",
        """
        -- liquibase formatted sql
        -- changeset ann:granted
        lock table steps;
        grant select on steps to auditor;
        insert into steps values ('granted')
        -- changeset ann:failed failOnError:false
        insert into steps values ('failed');
        drop table missing
        -- changeset ann:skipped
        -- preconditions onFail:MARK_RAN
        -- precondition-sql-check expectedResult:0 select count(*) from steps
        insert into steps values ('skipped')
        -- changeset ann:held
        -- precondition-table-exists table:steps
        insert into steps values ('held')
        -- changeset ann:index runInTransaction:false
        create index concurrently on steps (name)
        """,
        "halts.sql",
        """
        --liquibase formatted sql
        --changeset a:1
        --precondition-sql-check expectedResult:1 select 2
        """);
    bench.run(postgres("spring", "log.sql"));
    try (Connection database = bench.connectAsHarness(NAME)) {
      assertThat(ask(database, "select string_agg(name, ' ' order by name) from steps"))
          .isEqualTo("data granted held");
    }
    assertThatThrownBy(() -> bench.run(postgres("halts.sql")))
        .hasMessageEndingWith("halts.sql:3: the precondition gives 2, not 1");
  }

  @Test
  void namesTheFileAndLineOfAFailingStatement() throws IOException {
    write(folder, "a b.sql", "-- one\ncreate table t (\n  id int);\n\nselect id,\n  nope\nfrom t;");
    assertThatThrownBy(() -> bench.run(postgres("a b.sql")))
        .isInstanceOf(SetupException.class)
        .hasMessage(folder.resolve("a b.sql") + ":6: column \"nope\" does not exist");
  }

  @Test
  void refusesAScriptThatWouldBeRolledBack() throws IOException {
    write(folder, "open.sql", "begin; create table t (id int);");
    assertThatThrownBy(() -> bench.run(postgres("open.sql")))
        .hasMessageEndingWith("open.sql: ends inside a transaction. Add COMMIT.");
  }

  @Test
  void runsScriptsOnADatabaseThatIsAlreadyRunning() throws Exception {
    write(folder, "seed.sql", "insert into t values (1);\n\ninsert into t values ('x');");
    List<SqlScript> seed = SqlScript.readAll(List.of(folder.resolve("seed.sql")), postgres());
    Dependencies run = bench.run(postgres());
    try (Connection target = bench.connectAsTarget();
        Statement statement = target.createStatement()) {
      statement.execute("create table t (id int)");

      assertThatThrownBy(() -> run.runSql(NAME, seed))
          .hasMessageContaining("seed.sql:3: invalid input syntax");
      assertThat(ask(target, "select count(*) from t")).isEqualTo("1");
    }
  }

  private Dependency postgres(String... init) {
    return new PostgresKind.Postgres(Stream.of(init).map(folder::resolve).toList(), null);
  }
}
