package dev.lastcall.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.dependency.Dependencies;
import dev.lastcall.engine.outcome.Match;
import dev.lastcall.engine.outcome.Reading;
import dev.lastcall.engine.outcome.Source;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a query for outcomes sees. */
abstract class OutcomeCases {
  private static final String ID = "f1e2d3c4-0a0b-4c0d-8e0f-a0b000000000";

  private final ServerUnderTest server;
  private Dependencies run;

  OutcomeCases(ServerUnderTest server) {
    this.server = server;
  }

  @BeforeEach
  void start() {
    run = server.bench().run(server.dependency());
  }

  @Test
  void eachReadingSeesWhatIsCommittedByThenAndWaitsForNoLock() throws Exception {
    server.execute(
        "create table t (id int primary key, state text); insert into t values (1, 'new');"
            + " set global transaction isolation level read uncommitted");
    Source source = source("select id, state from t");
    try (Connection target = server.asTarget(run);
        Statement statement = target.createStatement()) {
      target.setAutoCommit(false);
      statement.execute("update t set state = 'done'");
      assertThat(read(source)).extracting(Match::state).containsExactly("new");
      target.commit();
      assertThat(read(source)).extracting(Match::state).containsExactly("done");
      statement.execute("set lock_wait_timeout = 5");
      statement.execute("alter table t add note text");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      value = {
        "binary(16) | x'f1e2d3c40a0b4c0d8e0fa0b000000000'",
        "binary(255) | x'f1e2d3c40a0b4c0d8e0fa0b000000000'",
        "varbinary(16) | x'4c0d0a0bf1e2d3c48e0fa0b000000000'",
        "binary(40) | '" + ID + "'",
        "char(40) collate utf8mb4_bin | '" + ID + "'"
      })
  void readsAUuidHoweverItIsStored(String type, String value) throws Exception {
    server.execute(
        "create table t (id " + type + "); insert into t values (null), (" + value + ")");
    assertThat(read(source("select id from t")))
        .singleElement()
        .satisfies(match -> assertThat(match.ids()).contains(ID));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      value = {
        "boolean | true | 1",
        "tinyint(1) | 2 | 2",
        "bit | 1 | 1",
        "bit | 0 | 0",
        "bit(8) | 5 | 5",
        "enum('NEW', 'DONE') | 2 | DONE",
        "binary(16) | 'done' | done",
        "bit | null | null"
      })
  void readsAStateAsItsUserWouldWriteIt(String type, String value, String state) throws Exception {
    server.execute("create table t (state " + type + "); insert into t values (" + value + ")");
    assertThat(read(source("select 7, state from t")))
        .extracting(Match::state)
        .containsExactly(state);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "delete from t",
        "drop table t",
        "select 1; delete from t",
        "select id from t for update"
      })
  void aQueryCannotChangeTheEvidence(String query) throws Exception {
    server.execute("create table t (id int); insert into t values (1)");
    assertThatThrownBy(() -> read(source(query))).hasMessageStartingWith("outcomes.sql failed");
    assertThat(server.ask("select count(*) from t")).isEqualTo("1");
  }

  @Test
  void aPlaceholdersValueStaysText() throws Exception {
    assertThat(read(source("select 7, '${env:A}'")))
        .extracting(Match::state)
        .containsExactly("it\\'s");
  }

  @Test
  void aQueryHasATimeLimit() throws Exception {
    String limit =
        server.kind().equals("mysql") ? "@@max_execution_time / 1000" : "@@max_statement_time";
    assertThat(read(source("select floor(" + limit + "), @@lock_wait_timeout")))
        .extracting(match -> match.ids().get(0) + " " + match.state())
        .containsExactly("25 25");
  }

  private Source source(String query) {
    return server.bench().database().outcomes(query, name -> "it\\'s");
  }

  private static List<Match> read(Source source) throws InterruptedException {
    List<Match> matches = new ArrayList<>();
    source.read(Reading.LIVE, matches::add);
    return matches;
  }
}
