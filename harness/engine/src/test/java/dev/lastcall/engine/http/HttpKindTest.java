package dev.lastcall.engine.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpKindTest {

  @ParameterizedTest
  @CsvSource({"2000, 250", "24000, 3000", "150000, 7500"})
  void theWarmUpOpensConnectionsToItsEndAndNoMoreThanItsLimit(int tasks, int connections) {
    int batches = tasks / 50;

    int[] connecting =
        IntStream.rangeClosed(1, batches).filter(n -> HttpKind.connects(n, tasks)).toArray();

    assertThat(connecting).hasSize(connections / 50).endsWith(batches);
  }
}
