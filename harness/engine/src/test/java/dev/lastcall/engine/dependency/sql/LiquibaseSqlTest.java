package dev.lastcall.engine.dependency.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.dependency.postgres.PostgresProduct;
import dev.lastcall.scenario.SetupException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In a script, a tilde stands for a line end. Each statement is shown after its line's number. */
class LiquibaseSqlTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --changeset a:1~one~--rollback undo~~-- changeset a:2~two;~three | 3 one, 7 two, 8 three
          --changeset a:1~one~/* liquibase rollback~undo /* all;~*/~--changeset a:2~two | 3 one, 8 two
          --changeset a:1 dbms:h2,mysql~one~--changeset a:2 dbms:h2,postgresql~two | 5 two
          --changeset a:1 dbms:!postgresql~one~--changeset a:2 dbms:!h2~two | 5 two
          --changeset a:1 ignore:true~one~--changeset a:2 context:@test~two~--changeset a:3 context:test~three | 7 three
          --changeset a:1 endDelimiter:/~select 4 /~2~/~two~/ | 3 select 4 / 2, 6 two
          --changeset a:1 endDelimiter:\\nGO~drop cargo~go~two | 3 drop cargo, 5 two
          --changeset a:1 endDelimiter:// rollbackEndDelimiter:#~one//~two // | 3 one, 4 two
          --changeset a:1 splitStatements:false~do $$ one; two $$;~/~--rollback undo | 3 do $$ one; two $$
          --changeset a:1~--ignoreLines:2~one;~two;~three;~--ignoreLines:start~four;~--ignoreLines:end~five | 6 three, 10 five
          --property name:t value:blob dbms:h2~--property name:t value:bytea~--changeset a:1~${t} ${u} | 5 bytea ${u}
          """)
  void runsWhatLiquibaseWould(String script, String statements) {
    assertThat(read(script)).isEqualTo(statements);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          one;~--changeset a:1~two | log.sql:2: Liquibase runs no SQL before
          --include file:more.sql | log.sql:2: Lastcall cannot apply this --include. Leave `init` out
          --changeset a:1~--precondition-row-count 3~one | log.sql:3: Lastcall cannot apply
          --changeset a:1~--ignoreLines:start~one | log.sql:3: this block has no end
          """)
  void refusesWhatItWouldHaveToDrop(String script, String message) {
    assertThatThrownBy(() -> read(script))
        .isInstanceOf(SetupException.class)
        .hasMessageStartingWith(message);
  }

  private static String read(String script) {
    String text = "--liquibase formatted sql\n" + script.replace('~', '\n');
    return LiquibaseSql.read(
            Path.of("log.sql"), text, new PostgresProduct().dialect(), new HashMap<>())
        .stream()
        .flatMap(changeSet -> changeSet.pieces().stream())
        .map(piece -> piece.line() + " " + piece.sql().replaceAll("\n--.*", "").strip())
        .collect(Collectors.joining(", "))
        .replace('\n', ' ');
  }
}
