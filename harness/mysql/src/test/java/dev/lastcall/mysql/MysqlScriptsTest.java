package dev.lastcall.mysql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.dependency.sql.Piece;
import dev.lastcall.engine.dependency.sql.SqlDialect;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In a script, a tilde stands for a line end. Each statement is shown after its line's number. */
class MysqlScriptsTest {
  private static final SqlDialect DIALECT = new MysqlProduct().dialect();

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select 'a;b', \"c;d\", `e;f`",
        "select 'it\\'s;', 'it''s;', \"\\\";\", '\\\\', `a``;\\`",
        "select '-- ;', '#;', '/*;'",
        "select 1--1",
        "/*!40101 SET a = ';' */",
        "/*M!100100 SET a = 1 */ /*!50003 b*/",
        "select /*+ no_icp(t) */ 1",
        "begin",
        "select case when a then begin else 2 end",
        "create table event (begin int)",
        "create trigger t before insert on a for each row set new.begin = new.end",
        "create definer=`a`@`%` procedure p() begin if a then b; end if; begin c; end; end",
        "create function f() returns int begin case a when 1 then b; end case; x: loop c; end loop"
            + " x; return case when d then 1 end; end",
        "begin not atomic a; b; end"
      })
  void keepsAStatementWhole(String statement) {
    assertThat(DIALECT.split(folder, statement + ";select 9"))
        .extracting(Piece::sql)
        .containsExactly(statement, "select 9");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          ~# it's;~one; -- it's;~/* it's;~*/ two # ;~;;three | 3 one, 5 two, 6 three
          one~--rollback it's~;two | 1 one, 3 two
          DELIMITER $$~one; two$$~delimiter ;~three; | 2 one; two, 4 three
          delimiter ;;~/*!1 a; b */;;~DELIMITER ';'~c;d | 2 /*!1 a; b */, 4 c, 4 d
          delimiter //~/*!1 a*///b// | 2 /*!1 a*/, 2 b
          /*M!999999\\- enable the sandbox mode */ ~one | 2 one
          use shop~one\\Gtwo | 1 use shop, 2 one, 2 two
          SET @@GLOBAL.GTID_PURGED=/*!80000 '+'*/ 'a:1';~CHANGE MASTER TO a;~one | 3 one
          one;~-- migrate:down~two; | 1 one
          one 'open;~two | 1 one 'open; two
          """)
  void cutsWhereTheClientWould(String script, String statements) {
    assertThat(shown(DIALECT.split(folder, script.replace('~', '\n')))).isEqualTo(statements);
  }

  @Test
  void cutsAChangeSetOnlyAtItsOwnDelimiter() {
    assertThat(shown(DIALECT.splitChangeSet(List.of("\na; b", "\n\nc\n", "\n"), false)))
        .isEqualTo("2 a; b, 4 c");
  }

  @Test
  void sendsTheBytesOfABinaryColumnAsTheyAre() throws IOException {
    String text =
        DIALECT.decode("insert x('\u00ff\\0\\'''\\\\\\Z\u00c3\u00a9','a')".getBytes(ISO_8859_1));
    assertThat(shown(DIALECT.split(folder, text))).isEqualTo("1 insert x(X'ff0027275c1ac3a9','a')");
  }

  @Test
  void refusesWhatIsNotSqlBeforeAnyServerStarts() throws IOException {
    assertRefused(
        "select 1;\nsource more.sql\n".getBytes(UTF_8), "a.sql:2: source more.sql is a command");
    assertRefused("\\! ls".getBytes(UTF_8), "a.sql:1: \\! ls is a command");
    assertRefused("# é\ncreate table é (a int)".getBytes(ISO_8859_1), "a.sql:2: not UTF-8 text");
    assertRefused("select 1".getBytes(UTF_16), "a.sql: not UTF-8 text");
  }

  private void assertRefused(byte[] script, String message) throws IOException {
    Path file = Files.write(folder.resolve("a.sql"), script);
    assertThatThrownBy(() -> new MysqlKind().prepare(new MysqlKind.Mysql(List.of(file), null)))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(message);
  }

  private static String shown(List<Piece> pieces) {
    return pieces.stream()
        .map(piece -> piece.line() + " " + piece.sql().replace('\n', ' '))
        .collect(Collectors.joining(", "));
  }
}
