package dev.lastcall.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.runtime.NeedsToxiproxy;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.history.History;
import dev.lastcall.history.Outcome;
import dev.lastcall.junit.Lastcall;
import dev.lastcall.scenario.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A kind that no other package knows has keys, placeholders, outcomes, a fault and a witness. */
class LedgerIT {
  @RegisterExtension static final Lastcall LASTCALL = Lastcall.on("process");

  @TempDir Path folder;

  private Path scenario(String right, String wrong) throws IOException {
    String yaml =
        """
        target:
          jar: '%s'
          args: [Charging]
          env: {HOST: '${host}', PORT: '${port}', PAYMENTS: '${accounts.book-url}'}
        dependencies: {accounts: {ledger: {book: sales}}}
        submit: {path: '/tasks/${id}'}
        outcomes: {entries: accounts}
        load: [{burst: 4}]
        faults:
          - {at: 0s, target: accounts, delay: 5ms, for: 1s}
          - {at: 0s, target: accounts, latency: 5ms, for: 1s}
        """
            .formatted(Path.of("target/kinds.jar").toAbsolutePath());
    return Files.writeString(folder.resolve("ledger.yaml"), yaml.replace(right, wrong));
  }

  @Test
  void takesPartInAWholeRun() throws IOException {
    NeedsToxiproxy.on("process");

    History history = LASTCALL.verify(scenario("", "")).history();

    assertThat(history.outcomes())
        .extracting(Outcome::state)
        .hasSize(4)
        .containsOnly(State.COMPLETED);
    assertThat(history.faults()).hasSize(2).allMatch(AppliedFault::touched);
  }

  @ParameterizedTest
  @CsvSource({
    "book-url, url, is not a placeholder here",
    "delay: 5ms, status: 500, faults[0].status: works only on",
    "entries: accounts, sql: select 1, needs a database"
  })
  void isHeldToWhatItOffers(String right, String wrong, String message) {
    assertThatThrownBy(() -> Lastcall.read(scenario(right, wrong))).hasMessageContaining(message);
  }
}
