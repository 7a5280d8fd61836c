package dev.lastcall.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Fleet;
import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Micros;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Provenance;
import dev.lastcall.history.Story;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.State;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryFileTest {
  @TempDir Path folder;

  @Test
  void givesBackWhatWasWritten() {
    for (History history :
        List.of(
            Stories.hostile(),
            Stories.rollout().history(),
            Fleet.of(new Story()).stuck(Micros.NEVER).history(),
            new Story().cutShort("Ctrl-C").probeGap("off").history())) {
      HistoryFile.write(folder, history);
      assertThat(HistoryFile.read(folder)).isEqualTo(history);
    }
    assertThat(folder.toFile().list()).containsExactly(HistoryFile.NAME);
  }

  @Test
  void keepsASeedThatLooksLikeNever() {
    History story = Stories.clean().history();
    Provenance seeded = story.provenance().with(Provenance::seed, Long.MAX_VALUE);
    HistoryFile.write(folder, story.with(History::provenance, seeded));
    assertThat(HistoryFile.read(folder).provenance()).isEqualTo(seeded);
  }

  @Test
  void hasAWordForEveryConstant() {
    Story story = new Story();
    Arrays.stream(Mark.Kind.values()).forEach(kind -> story.mark(kind, 1));
    Arrays.stream(Answer.values()).forEach(answer -> story.task(1, 2, answer, 0, null));
    Arrays.stream(Task.Trouble.values())
        .forEach(trouble -> story.task(1, 2, Answer.UNKNOWN, 0, trouble));
    Arrays.stream(State.values()).forEach(state -> story.outcome(state, 3));
    Arrays.stream(Pool.Kind.values())
        .forEach(kind -> story.pool(new Pool("p", kind, 1, 1, 1, "", 1, 2, 3)));
    Arrays.stream(Job.Fate.values()).forEach(fate -> story.job(fate, 1, 2));
    HistoryFile.write(folder, story.history());
    assertThat(HistoryFile.read(folder)).isEqualTo(story.history());
  }

  @Test
  void refusesAMissingFile() {
    assertRefused("holds no history.json.gz");
  }

  @Test
  void refusesEveryTruncation() throws IOException {
    byte[] whole = saved();
    for (int length = 0; length < whole.length; length++) {
      Files.write(file(), Arrays.copyOf(whole, length));
      assertRefused("truncated");
    }
  }

  @Test
  void refusesAWrongChecksum() throws IOException {
    byte[] bytes = saved();
    bytes[bytes.length - 6] ^= 1;
    Files.write(file(), bytes);
    assertRefused("damaged");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "format":2      | "format":3,"new":[] | has format 3, and this Lastcall reads up to format 2
          "outcomes":[[0, | "outcomes":[[5,     | "outcomes" has 5 in place of a number from -1 to 4
          "jobs":[[0,0,   | "jobs":[[0,1,       | "jobs" has 1 in place of a number from 0 to 0
          "t-0",0,        | "t-0",1,            | "tasks" has 1 in place of a number from 0 to 0
          "t-0",0,100000, | "t-0",0,null,       | "tasks" has null in place of a whole number
          "t-0",          | null,               | "tasks" has null in place of text
          "polls":[[0,    | "polls":[[          | "polls" has nothing in place of a whole number
          "polls":[[0,    | "polls":[[0,0,      | "polls" has 1000 in place of the end of a row
          "received":[]   | "received":[9]      | "received" has 9
          "drained"       | "vanished"          | "vanished" in place of a known word
          "grace"         | "grease"            | "grease" is unknown
          "capacity":1,   | ''                  | "capacity" is missing
          "stalls":[],    | ''                  | "stalls" is missing
          "stalls":[],    | "polls":[],         | "polls" is unknown or given twice
          "cutShort":null} | "cutShort":null}{} | more follows its end
          """)
  void namesWhatIsWrong(String from, String to, String message) throws IOException {
    String json =
        new String(new GZIPInputStream(new ByteArrayInputStream(saved())).readAllBytes(), UTF_8);
    assertThat(json).contains(from);
    try (var out = new GZIPOutputStream(Files.newOutputStream(file()))) {
      out.write(json.replace(from, to).getBytes(UTF_8));
    }
    assertRefused(message);
  }

  @Test
  void aFailedWriteLeavesTheOldHistory() {
    HistoryFile.write(folder, Stories.clean().history());
    History broken = new Story().task(1, 2, null, 0, null).history();
    assertThatThrownBy(() -> HistoryFile.write(folder, broken))
        .isInstanceOf(NullPointerException.class);
    assertThat(HistoryFile.read(folder)).isEqualTo(Stories.clean().history());
    assertThat(folder.toFile().list()).containsExactly(HistoryFile.NAME);
  }

  private byte[] saved() throws IOException {
    HistoryFile.write(folder, Stories.lossy().history());
    return Files.readAllBytes(file());
  }

  private Path file() {
    return folder.resolve(HistoryFile.NAME);
  }

  private void assertRefused(String message) {
    assertThatThrownBy(() -> HistoryFile.read(folder))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(message);
  }
}
