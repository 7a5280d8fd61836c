package dev.lastcall.recordings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingFuzzTest {
  private static final List<String> SEEDS =
      List.of(
          SampleFiles.combined(0, "GET /") + SampleFiles.combined(2, "GET /a"),
          "[2026-03-01T12:00:01.310Z] \"POST /jobs HTTP/2\" 0 DC\n",
          "h2 x a b - 1 1 1 2 - 9 9 \"GET http://a/ H\" \"a\" - - r \"R\" \"-\" \"-\" 0"
              + " 2026-03-01T12:00:00.25Z \"f\"\n",
          SampleFiles.prometheus(
              "{'metric':{'__name__':'a_total'},'values':[[1772366400,'1'],[1772366402,'9'],[1772366404,'NaN']]}"),
          """
          sep=;
          Series;Time;Value
          a;1/3/26 1:00:00 PM;1,20K req/s
          a;1/3/26 1:00:05 PM;3 req/s
          """,
          "#Fields: date time cs-uri-stem time-taken\n2026-03-01 12:00:00 /a 0.5\n",
          "a:1 [01/Mar/2026:12:00:00.250] f b/s 0/0/0/1/2 200 8 - - ---- 1/1/1/1/0 0/0 \"GET /\"\n",
          "2026-03-01T12:00:00.25Z lb a:1 - -1 -1 -1 503 0 0 0 \"GET http://a/ H\"\n",
          "{\"ts\":1772366400.5,\"logger\":\"http.log.access\",\"request\":{\"uri\":\"/\"},\"duration\":0.5}\n",
          "Time,sum(increase(a{b=\"c\"}[5m]))/5\n12:00:00,6 kreq/m\n12:00:05,7 req/m\n",
          "Title\nsecond,requests\n0,1.5e1\n1,2\n2,7\n",
          "at,url\n1 Mar 2026 12:00:00.5 +01:00,/a\n1 Mar 2026 12:00:03.1 +01:00,/b\n");
  private static final List<String> PIECES =
      List.of(
          "",
          "\"",
          ",",
          ";",
          "\n",
          " ",
          "\t",
          "0",
          "9",
          "99999999999",
          "e99",
          "-",
          "+",
          ":",
          ".",
          "[",
          "]",
          "{",
          "\\",
          "/",
          "\0",
          "\u0663",
          "K",
          "%");

  @Test
  void aDamagedFileIsReadOrRefusedButNeverCrashes(@TempDir Path folder) throws IOException {
    Random random = new Random(1);
    Path file = folder.resolve("damaged");
    for (int round = 0; round < 1200; round++) {
      StringBuilder text = new StringBuilder(SEEDS.get(round % SEEDS.size()));
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(3), PIECES.get(random.nextInt(PIECES.size())));
      }
      Files.writeString(file, text);
      Throwable thrown =
          catchThrowable(() -> ReplayKeys.phase(file, Map.of("to", "60s", "scale", "0.5"), 0));
      if (thrown != null) {
        assertThat(thrown).as(text.toString()).isInstanceOf(SetupException.class);
      }
    }
  }
}
