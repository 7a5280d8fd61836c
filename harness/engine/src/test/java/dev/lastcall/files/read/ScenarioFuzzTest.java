package dev.lastcall.files.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScenarioFuzzTest {
  private static final List<String> PIECES =
      List.of(
          "",
          "{",
          "}",
          "[",
          "]",
          ":",
          ": ",
          ",",
          "\n",
          "\t",
          "  ",
          "- ",
          "? ",
          "'",
          "\"",
          "&a ",
          "*a",
          "<<: ",
          "!",
          "!!int ",
          "#",
          "|",
          ">",
          "%",
          "~",
          "---\n",
          "${",
          "$${",
          "\\",
          "\"\\U9\"",
          "\"\\UFFFFFFFF\"",
          "\"\\0\"",
          "\"\\e[2J\"",
          "\0",
          "\u0085",
          "\u2028",
          "\ufeff",
          "🙂",
          "-1",
          "0",
          "{}",
          "[]",
          "9".repeat(30),
          "1e999",
          "%YAML 9.9\n---\n");
  private static final Pattern TOKEN = Pattern.compile("[\\w/.-]+|\\W");

  @TempDir Path folder;

  @Test
  void aDamagedFileIsReadOrRefusedByName() throws IOException {
    List<String> samples =
        List.of(
            Examples.documented(0),
            Examples.documented(1),
            Examples.changed(
                "-load",
                "workloads: {a: {load: [{burst: 3}, {pause: 4s}], submit: {id-from: {json: /id}},"
                    + " outcomes: {calls: {to: storage}}}}",
                "faults: [{target: db, curve: {steps: [{after: 0s, down: true}]}}]",
                "stop: {at: 1s, kubernetes: {pre-stop: {http-get: {path: /a}}}}"));
    Random random = new Random(1);
    int refused = 0;
    int tries = Integer.getInteger("fuzz.tries", 600);
    for (int i = 0; i < tries; i++) {
      String yaml = damaged(samples.get(i % samples.size()), random);
      try {
        Examples.read(folder, yaml);
      } catch (SetupException e) {
        assertThat(e.getMessage())
            .as(yaml)
            .startsWith(folder.toString())
            .doesNotContain("\u001b", "Exception");
        refused++;
      } catch (RuntimeException e) {
        throw new AssertionError(yaml, e);
      }
    }
    assertThat(refused).isStrictlyBetween(tries / 2, tries);
  }

  private static String damaged(String yaml, Random random) {
    List<String> tokens =
        new ArrayList<>(TOKEN.matcher(yaml).results().map(it -> it.group()).toList());
    for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
      List<String> from = random.nextInt(3) == 0 ? tokens : PIECES;
      tokens.set(random.nextInt(tokens.size()), from.get(random.nextInt(from.size())));
    }
    return String.join("", tokens);
  }
}
