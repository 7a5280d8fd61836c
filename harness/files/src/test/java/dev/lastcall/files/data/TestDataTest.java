package dev.lastcall.files.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TestDataTest {
  @TempDir Path folder;

  private List<String> read(byte[] bytes, String... columns) throws IOException {
    TestData data = new TestData(Files.write(folder.resolve("d.csv"), bytes), List.of(columns));
    return data.rows().stream()
        .map(
            row ->
                Stream.of(columns).map(it -> data.cell(row, it)).collect(Collectors.joining("+")))
        .toList();
  }

  private List<String> read(String text, String... columns) throws IOException {
    return read(text.getBytes(UTF_8), columns);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,zip\n\"Ré, J\",007\nBo,\n",
        "\uFEFFName , ZIP\r\n\"Ré, J\", 007\r\n\r\nBo,\r\n,\r\n",
        "sep=;\nname;zip;;\nRé, J;007;;\nBo;;;",
        "Customers, by name\n\nzip\tname\n007\tRé, J\n\tBo\n",
        "name|zip\rRé, J|007\rname|zip\rBo|\r"
      })
  void aFileReadsTheSameHoweverItWasSaved(String text) throws IOException {
    assertThat(read(text, "name", "zip")).containsExactly("Ré, J+007", "Bo+");
    assertThat(read(text.replace("\uFEFF", "").getBytes(UTF_16), "name"))
        .containsExactly("Ré, J", "Bo");
  }

  @Test
  void aCellKeepsItsQuotesLinesAndSeparators() throws IOException {
    assertThat(read("note\n\" a \"\"b\"\"\nc\"\n", "note")).containsExactly(" a \"b\"\nc");
    assertThat(read("price\n1,5\n2\n", "price")).containsExactly("1,5", "2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "nmae,zip/a,1# d.csv:1: the header has no column \"name\". Did you mean \"nmae\"?",
        "ann,hunter2/bob,x# The first row must name the columns",
        "zip,name/1,a/2# d.csv:3: ends before the column \"name\"",
        "name,zip/Ré, J,1# d.csv:2: has more cells than the header",
        "name,Name/a,b# two columns are named",
        "name,zip/\"a,1/b,2# a quote is out of place",
        "name,zip/# has no row below its header",
        "/# is empty"
      })
  void aMistakeIsNamedWithItsLine(String lines, String message) {
    assertThatThrownBy(() -> read(lines.replace('/', '\n'), "name"))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aHeaderThatLacksAColumnIsShown() {
    assertThatThrownBy(() -> read("Kunde;zip\na;1", "name", "zip"))
        .hasMessageContaining("Kunde, zip");
  }

  @Test
  void anotherEncodingIsRefused() {
    assertThatThrownBy(() -> read("name\nRé\n".getBytes(ISO_8859_1), "name"))
        .hasMessageContaining("Save it as UTF-8");
  }
}
