package dev.lastcall.engine.dependency.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.dependency.sql.Piece;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PsqlSplitterTest {

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select 'a;''b', \"c;\"\"d\"",
        "select E'a\\';b''c;', 'ends in \\'",
        "select date'2026\\'",
        "do $fn$ begin perform $$;$$; end; $fn$",
        "select a$b$, $1 from t",
        "select 1 /* ; /* ; */ ' */ -- ; '\n + 1",
        "create rule r as on insert to t do (select 1; select 2)",
        "create function f() returns int begin atomic select case when true then 1 end; select 2;"
            + " end",
        "begin",
        "select case when true then 1 end"
      })
  void keepsAStatementWhole(String statement) {
    assertThat(PsqlSplitter.split(statement + ";select 9"))
        .extracting(Piece::sql)
        .containsExactly(statement, "select 9");
  }

  @Test
  void countsLinesThroughCommentsRowsAndCommands() {
    assertThat(
            PsqlSplitter.split(
                "/* a\n */\nCOPY t FROM stdin;\n1;'\n\\.\n\\echo x;\n;;\nselect\n1;\n-- end"))
        .containsExactly(
            new Piece(3, "COPY t FROM stdin", "1;'\n"),
            new Piece(6, "\\echo x;", null),
            new Piece(8, "select\n1", null));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-- migrate:down", "-- +goose Down", "-- +migrate Down"})
  void stopsAtADownSection(String marker) {
    assertThat(PsqlSplitter.split("create table t ();\n" + marker + "\ndrop table t;"))
        .extracting(Piece::sql)
        .containsExactly("create table t ()");
  }

  @Property(seed = "1", tries = 2000)
  void takesOnlyWhatTheTextHolds(@ForAll("scraps") String text) {
    assertThat(PsqlSplitter.split(text))
        .allMatch(piece -> !piece.sql().isEmpty() && text.contains(piece.sql()));
  }

  @Provide
  Arbitrary<String> scraps() {
    return Arbitraries.of(
            "'",
            "e'",
            "\"",
            "$",
            "$a$",
            "\\",
            "\\.",
            "/*",
            "*/",
            "--",
            "\n",
            ";",
            "(",
            ")",
            " ",
            "é",
            "copy t from stdin",
            "begin atomic ")
        .list()
        .ofMaxSize(12)
        .map(parts -> String.join("", parts));
  }
}
