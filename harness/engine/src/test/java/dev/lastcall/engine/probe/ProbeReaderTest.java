package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Receipt;
import dev.lastcall.history.StackSample;
import dev.lastcall.history.Task;
import dev.lastcall.probe.log.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProbeReaderTest {
  private static final long HOUR = 3_600_000_000L;

  private final RunClock clock = RunClock.startingIn(Duration.ZERO);

  @TempDir Path tools;

  @Test
  void saysSoWhenThereIsNoFile() throws IOException {
    assertThat(read(NEVER).gap()).contains("the target ran no JVM", "Java 17");
  }

  @Test
  void saysSoWhenTheFileCannotBeRead() throws IOException {
    Files.createDirectory(tools.resolve(Format.FILE_PREFIX + 0));
    assertThat(read(NEVER).gap()).contains("could not be read");
  }

  @Test
  void ignoresWhatCameAfterTheGivenTime() throws IOException {
    ProbeEvidence evidence = read(250, busy().droppedAt(1000).bytes());
    assertThat(evidence.gap()).isNull();
    assertThat(evidence.jobs())
        .containsExactly(
            new Job(
                0, 0, 110, 120, NEVER, NEVER, Job.Fate.RUNNING, null, false, Job.Origin.UNKNOWN));
    assertThat(evidence.pools().get(0).closed()).isEqualTo(NEVER);
    assertThat(read(1000, busy().droppedAt(1000).bytes()).gap()).contains("dropped events");
  }

  @ParameterizedTest
  @ValueSource(longs = {-HOUR, -40_000, 0, 40_000, HOUR})
  void correctsTheClockEvenWhenEveryReplyIsSlowOrMissing(long skew) throws IOException {
    write(
        new HandWrittenEvents(clock, skew)
            .pool()
            .add(1_200, Format.RECEIVED, 0)
            .submit(1_300, 0)
            .add(2_900, Format.RECEIVED, 1)
            .add(900_000, Format.RECEIVED, 2)
            .add(950_000, Format.RECEIVED, 0)
            .bytes());
    List<Task> tasks =
        List.of(task(1_000, 31_000, 202), task(2_000, 32_000, 202), task(3_000, 4_000, 0));
    assertThat(new Folder(tools).read(clock, tasks, 2_000).jobs())
        .singleElement()
        .satisfies(job -> assertThat(job.submitted()).isBetween(1_300L, 1_350L));
  }

  /** The broker confirms the message long before the consumer gets it, twice. */
  @ParameterizedTest
  @ValueSource(longs = {-HOUR, 0, HOUR})
  void correctsTheClockByAMessageAndTheConsumersEnd(long skew) throws IOException {
    RunClock begun = RunClock.startingIn(Duration.ofSeconds(-1));
    write(
        new HandWrittenEvents(begun, skew)
            .add(500, Format.DELIVERED, ProbeAgent.FIRST_TRIAL)
            .add(1_250, Format.DELIVERED, 0)
            .add(50_000, Format.DELIVERED, 1)
            .add(70_000, Format.DELIVERED, 0, 30_000, "")
            .add(900_000, Format.ALIVE, 0)
            .bytes());
    List<Task> tasks = List.of(task(1_000, 1_100, 0), task(2_000, 2_100, 0));
    assertThat(new Folder(tools).read(begun, tasks, NEVER).receipts())
        .containsExactly(new Receipt(0, 1_250), new Receipt(0, 40_000), new Receipt(1, 50_000));
  }

  @Test
  void dropsTheTrialsJobsButNotThoseOfAThreadThatItLeftRunning() throws IOException {
    ProbeEvidence evidence =
        read(
            NEVER,
            new HandWrittenEvents(clock, 0)
                .pool()
                .add(1, Format.RECEIVED, ProbeAgent.FIRST_TRIAL)
                .submit(2, ProbeAgent.FIRST_TRIAL)
                .add(3, Format.RECEIVED, 0)
                .submit(4, ProbeAgent.FIRST_TRIAL)
                .add(5, Format.REFUSED, 0)
                .add(6, Format.STARTED, 1)
                .bytes());
    assertThat(evidence.jobs()).map(Watched::brief).containsExactly("- RUNNING");
    assertThat(evidence.received().stream()).containsExactly(0);
  }

  @Test
  void interleavesJvmsThatRanSideBySide() throws IOException {
    HandWrittenEvents other = new HandWrittenEvents(clock, 0).pool().submit(50, 5).submit(200, 6);
    ProbeEvidence evidence = read(NEVER, busy().bytes(), other.bytes());
    assertThat(evidence.jobs()).extracting(Job::task).containsExactly(5, 0, 6, 1);
    assertThat(evidence.jobs()).extracting(Job::pool).containsExactly(1, 0, 1, 0);
    assertThat(evidence.stacks())
        .containsExactly(new StackSample(1, 320, "wörker-1", List.of("a.B.c(B.java:1)")));
  }

  @Test
  void givesAGapForEveryTruncation() throws IOException {
    byte[] whole = busy().bytes();
    for (int length = 0; length < whole.length; length += 3) {
      assertThat(read(NEVER, Arrays.copyOf(whole, length)).gap()).contains("truncated");
    }
  }

  @Test
  void givesAGapForEveryDamagedByte() throws IOException {
    Random random = new Random(1);
    for (int at = 0; at < busy().bytes().length; at++) {
      byte[] damaged = busy().bytes();
      damaged[at] = (byte) (damaged[at] ^ (1 + random.nextInt(255)));
      assertThat(read(NEVER, damaged).gap()).as("byte %d", at).isNotNull();
    }
  }

  @Test
  void neverPointsOutsideItsListsWhateverPassesTheChecksum() throws IOException {
    Random random = new Random(2);
    for (int round = 0; round < 1000; round++) {
      byte[] file = busy().bytes();
      for (int i = random.nextInt(4); i >= 0; i--) {
        int value = random.nextBoolean() ? random.nextInt(45) : random.nextInt();
        file[random.nextInt(Format.HEADER_BYTES, file.length)] = (byte) value;
      }
      ProbeEvidence evidence = read(NEVER, HandWrittenEvents.seal(file));
      int pools = evidence.pools().size();
      assertThat(String.valueOf(evidence.gap())).doesNotContain("could not be read");
      assertThat(evidence.received().length()).isLessThanOrEqualTo(10);
      assertThat(evidence.jobs()).allMatch(j -> j.pool() >= 0 && j.pool() < pools && j.task() < 10);
      assertThat(evidence.schedules()).allMatch(s -> s.pool() >= 0 && s.pool() < pools);
      assertThat(evidence.stacks()).allMatch(s -> s.job() < evidence.jobs().size());
    }
  }

  private HandWrittenEvents busy() {
    return new HandWrittenEvents(clock, 0)
        .pool()
        .add(1, Format.NAMED, 0, 0, "wörker-")
        .add(2, Format.SCHEDULED, 0, 0, "a.Tick")
        .add(3, Format.TICKED, 0)
        .add(100, Format.RECEIVED, 0)
        .submit(110, 0)
        .add(120, Format.STARTED, 0)
        .add(299, Format.STACK, 0, 0, "a.B.c(B.java:1)\n")
        .add(300, Format.SAMPLED, 0, 0, "wörker-1")
        .submit(310, 1)
        .add(320, Format.SAMPLED, 0, 0, "wörker-1")
        .add(400, Format.SHUTDOWN_NOW, 0)
        .add(410, Format.INTERRUPTED, 0)
        .add(420, Format.DRAINED, 1)
        .add(430, Format.THREW, 0, 0, "a.Trouble: why")
        .add(440, Format.ENDED, 0)
        .add(450, Format.DIED, 0, 0, "a.Trouble");
  }

  private ProbeEvidence read(long until, byte[]... files) throws IOException {
    write(files);
    return new Folder(tools).read(clock, Folder.untimed(10), until);
  }

  private void write(byte[]... files) throws IOException {
    for (int i = 0; i < files.length; i++) {
      Files.write(tools.resolve(Format.FILE_PREFIX + i), files[i]);
    }
  }

  private static Task task(long sent, long answered, int status) {
    Answer answer = status == 0 ? Answer.UNKNOWN : Answer.ACCEPTED;
    return new Task(
        "t", 0, 0, sent, sent, sent, sent, answered, answer, status, null, Task.UNMEASURED);
  }
}
