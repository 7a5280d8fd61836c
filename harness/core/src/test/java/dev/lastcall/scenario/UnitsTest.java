package dev.lastcall.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitsTest {
  private static final Map<String, Function<String, Number>> READERS =
      Map.of(
          "time",
          text -> Units.time(text).toNanos() / 1e6,
          "rate",
          Units::rate,
          "share",
          Units::share,
          "memory",
          Units::memory,
          "bandwidth",
          Units::bandwidth,
          "cpus",
          Units::cpus);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          time      | 250ms       | 250
          time      | 1.5s        | 1500
          time      | .5 S        | 500
          time      | 1m30s       | 90000
          time      | 1 min 30 s  | 90000
          time      | 2 minutes   | 120000
          time      | 2\u00a0s    | 2000
          time      | 0           | 0
          time      | 24h         | 86400000
          rate      | 100/s       | 100
          rate      | 6000/min    | 100
          rate      | 100 req/s   | 100
          rate      | 100 per second | 100
          rate      | 100rps      | 100
          rate      | 1/5s        | 0.2
          rate      | 1.5k/s      | 1500
          rate      | 100_000/s   | 100000
          share     | 95%         | 0.95
          share     | 0.5 %       | 0.005
          share     | 0.25        | 0.25
          share     | 0           | 0
          memory    | 256MB       | 268435456
          memory    | 256Mi       | 268435456
          memory    | 256m        | 268435456
          memory    | 1.5 GiB     | 1610612736
          bandwidth | 10KB/s      | 10000
          bandwidth | 1 MiB/s     | 1048576
          bandwidth | 8Mbit/s     | 1000000
          cpus      | 500m        | 0.5
          cpus      | 2           | 2
          """)
  void readsWhatPeopleType(String kind, String text, double value) {
    assertThat(READERS.get(kind).apply(text).doubleValue()).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          time      | 5           | has no unit
          time      | -5s         | is negative
          time      | 1,5s        | use a point for decimals
          time      | 1m30        | is not a time
          time      | 1s1s        | is not a time
          time      | 1 000 ms    | has a separator
          time      | 25h         | over the limit of 24 hours
          time      | 99999999999999999999999s | over the limit of 24 hours
          rate      | 100         | has no unit
          rate      | 1,000/s     | nothing for thousands
          rate      | 5/0s        | is not a rate
          rate      | NaN/s       | is not a rate
          share     | 1           | has no unit
          share     | 50          | has no unit
          share     | 101%        | more than 100%
          memory    | 256         | has no unit
          memory    | 99999999999TB | too large
          bandwidth | 10Mb/s      | for bytes or 8Mbit/s for bits
          """)
  void refusesWhatIsWrongOrCouldMeanTwoThings(String kind, String text, String why) {
    assertThatThrownBy(() -> READERS.get(kind).apply(text))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(why);
  }

  @Test
  void aNumberTooLargeForADoubleIsRefused() {
    assertThatThrownBy(() -> Units.rate("9".repeat(320) + "/s")).hasMessageContaining("too long");
  }

  @Property(tries = 1000, seed = "1")
  void anyTextIsAQuantityOrARefusalThatQuotesIt(@ForAll("texts") String text) {
    for (Function<String, Number> reader : READERS.values()) {
      try {
        assertThat(reader.apply(text).doubleValue()).isFinite().isNotNegative();
      } catch (SetupException e) {
        assertThat(e.getMessage()).startsWith("\"").doesNotContain("\n");
      }
    }
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "0",
            "1",
            "25",
            "9".repeat(80),
            ".",
            ",",
            "_",
            "-",
            " ",
            "\n",
            "/",
            "s",
            "ms",
            "m",
            "h",
            "k",
            "B",
            "i",
            "G",
            "%",
            "e",
            "٣",
            "İ",
            "per ")
        .list()
        .ofMaxSize(5)
        .map(parts -> String.join("", parts));
  }
}
