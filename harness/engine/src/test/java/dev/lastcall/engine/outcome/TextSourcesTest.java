package dev.lastcall.engine.outcome;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.Wording;
import dev.lastcall.scenario.Outcomes;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextSourcesTest {
  private static List<Outcomes.Row> inFile(String text) throws IOException {
    List<Outcomes.Row> rows = new ArrayList<>();
    FileSource.lines(new StringReader(text), rows::add);
    return rows;
  }

  private static List<Outcomes.Row> inLog(String pattern, String line) {
    LogSource source = new LogSource(new LinePattern(pattern, name -> "a.b", false), 0);
    source.offer(line, 0);
    List<Outcomes.Row> rows = new ArrayList<>();
    source.read(
        Reading.LIVE, match -> rows.add(new Outcomes.Row(match.ids().get(0), match.state())));
    return rows;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "t-1 done\n",
        "\uFEFFt-1,done\r\n",
        "\n  t-1\tdone 12ms\n\n",
        "\"t-1\";\"done\"\n"
      })
  void aFileLineIsAnIdAndAStateHoweverItIsSaved(String text) throws IOException {
    assertThat(inFile(text)).containsExactly(new Outcomes.Row("t-1", "done"));
  }

  @Test
  void aLineThatHasNotEndedCouldBeAnotherId() throws IOException {
    assertThat(inFile("t-10\nt-1")).containsExactly(new Outcomes.Row("t-10", null));
  }

  @Test
  void aLogPatternIsPlainTextAroundItsPlaceholders() {
    assertThat(inLog("[job ${id}] ${state}", "12:00 INFO [job t-1] done."))
        .containsExactly(new Outcomes.Row("t-1", "done"));
    assertThat(inLog("done ${id}", "done t-12.")).containsExactly(new Outcomes.Row("t-12", null));
    assertThat(inLog("done ${id}", "undone t-12")).isEmpty();

    assertThat(inLog("sent ${id}", "casino \u001b[32msent\u001b[0m t-12")).hasSize(1);
    assertThat(inLog("${env:X} ${id}", "aXb t-1")).isEmpty();
    assertThat(inLog("${id} \\E(", "t-1 \\E(")).hasSize(1);
  }

  @Property(seed = "5", tries = 300)
  void anyTextMayStandAroundTheId(@ForAll String before, @ForAll String after) throws IOException {
    UnaryOperator<String> plain = text -> text.replaceAll("[$\\x00]", "");
    String start = plain.apply(before) + " ";
    String end = " " + plain.apply(after);
    assertThat(inLog(start + "${id}" + end, start + "t-7" + end))
        .contains(new Outcomes.Row("t-7", null));
    assertThat(inFile(before + "\nt-7\n" + after)).contains(new Outcomes.Row("t-7", null));
  }

  @Test
  void aJsonLineIsReadByItsFields() {
    JsonFields fields =
        new JsonFields(
            new Outcomes.JsonLog("/ctx/job", "/status", Map.of("/msg", "ended", "/level", "30")),
            name -> "");
    List<Outcomes.Row> rows = new ArrayList<>();
    Stream.of(
            "app | {\"level\": 30, \"status\": \"ok\", \"msg\": \"ended\", \"ctx\": {\"job\": 7}}",
            "{\"level\": 30, \"status\": \"ok\", \"msg\": \"began\", \"ctx\": {\"job\": 8}}",
            "{\"level\": 30, \"msg\": \"ended\", \"ctx\": {\"job\": 9}}",
            "ended {half a line",
            "no JSON at all")
        .forEach(
            line ->
                fields.find(
                    line,
                    0,
                    match -> rows.add(new Outcomes.Row(match.ids().get(0), match.state()))));
    assertThat(rows).containsExactly(new Outcomes.Row("7", "ok"));
  }

  @Test
  void linesHaveOneWordingWhateverTheirNumbers() {
    Function<String, String> wording =
        line ->
            new Match.Line(line, line.indexOf("done"), line.indexOf("done") + 4)
                .wording(Wording.anyOf(List.of("serving", "draining")));
    assertThat(wording.apply("12:00:01.5 INFO [pool-1-thread-2] trace=beef done in 12ms"))
        .isEqualTo(wording.apply("12:00:09.25 INFO [pool-1-thread-13] trace=4fa0 done in 1.5s"))
        .isEqualTo(wording.apply("12:00:09.25 INFO [pool-1-thread-13] trace=4fa0 done in 106 ms"))
        .isEqualTo(wording.apply("12:00:09.25 INFO [pool-1-thread-13] trace=4fa0 done in 1.0 s"))
        .isNotEqualTo(wording.apply("12:00:09.25 WARN [pool-1-thread-13] trace=4fa0 done in 1.5s"));
    assertThat(wording.apply("done after 1 attempt phase=serving"))
        .isEqualTo(wording.apply("done after 3 attempts phase=draining"))
        .isNotEqualTo(wording.apply("done after 3 errors phase=draining"))
        .isNotEqualTo(wording.apply("done after 3 attempts phase=not-serving"));
  }
}
