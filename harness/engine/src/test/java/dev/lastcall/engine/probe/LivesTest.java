package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.StackSample;
import dev.lastcall.history.Task;
import dev.lastcall.history.Vitals;
import dev.lastcall.probe.log.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Several JVMs in one life, and several lives in one folder. */
class LivesTest {
  private static final long HOUR = 3_600_000_000L;

  private final RunClock clock = RunClock.startingIn(Duration.ZERO);
  private int files;

  @TempDir Path tools;

  @Test
  void readsEachFileOnceAndKeepsTheFirstCorrectionOfTheClock() throws IOException {
    List<Task> tasks =
        List.of(
            new Task(
                "t", 0, 0, 0, 900, 900, 900, 1100, Answer.ACCEPTED, 202, null, Task.UNMEASURED));
    ProbeReader reader = new Folder(tools).reader(clock);
    write(new HandWrittenEvents(clock, HOUR).pool().add(1000, Format.RECEIVED, 0).submit(1050, 0));
    assertThat(reader.readLife(tasks, NEVER).jobs()).extracting(Job::submitted).containsOnly(1050L);
    write(new HandWrittenEvents(clock, HOUR).pool().submit(9000, Format.NO_TASK));
    assertThat(reader.readLife(tasks, NEVER).jobs()).extracting(Job::submitted).containsOnly(9000L);
    assertThat(reader.readLife(tasks, NEVER).gap()).contains("the target ran no JVM");
  }

  @Test
  void pointsAtTheRightJobsOnceTrialsAreLeftOutAndJvmsAreMerged() throws IOException {
    write(
        new HandWrittenEvents(clock, 0)
            .pool()
            .add(1, Format.ORIGIN, 0, Format.NO_JOB, "")
            .submit(10, Format.FIRST_TRIAL)
            .add(11, Format.ORIGIN, 0, 0, "")
            .submit(30, 1)
            .add(31, Format.ORIGIN, Format.DELAYED, 1, "")
            .submit(40, 2)
            .add(41, Format.HOSTED, 2, 1, ""));
    write(
        new HandWrittenEvents(clock, 0)
            .pool()
            .add(1, Format.ORIGIN, 0, Format.NO_JOB, "")
            .submit(20, 0));
    assertThat(read().jobs())
        .extracting(Job::origin)
        .containsExactly(
            new Job.Origin(1, Job.Trigger.AT_ONCE, Job.NONE, Job.NONE),
            new Job.Origin(0, Job.Trigger.AT_ONCE, Job.NONE, Job.NONE),
            new Job.Origin(0, Job.Trigger.DELAYED, 1, 1));
  }

  @Test
  void takesTheVitalsOfTheJvmThatGotTheRequestsOrElseOfTheLast() throws IOException {
    write(new HandWrittenEvents(clock, 0).add(1, Format.SIGNALLED, 0));
    write(new HandWrittenEvents(clock, 0).add(2, Format.SIGNALLED, 0));
    assertThat(read().vitals().signalled()).isEqualTo(2);
    write(new HandWrittenEvents(clock, 0).add(1, Format.RECEIVED, 0).add(3, Format.SIGNALLED, 0));
    write(new HandWrittenEvents(clock, 0).add(4, Format.SIGNALLED, 0));
    assertThat(read().vitals().signalled()).isEqualTo(3);
  }

  @Test
  void keepsTheLastWholeDump() throws IOException {
    write(
        new HandWrittenEvents(clock, 0)
            .add(1, Format.STACK, 0, 0, "a.B.c(B.java:1)")
            .add(2, Format.DUMPED, Format.NO_JOB, Format.HOOK_THREAD, "whole")
            .add(3, Format.DUMP_ENDED, 0)
            .add(4, Format.DUMP_ENDED, 0)
            .add(5, Format.DUMPED, Format.NO_JOB, Format.HOOK_THREAD, "cut short"));
    assertThat(read().vitals().dump())
        .extracting(Vitals.Dumped::stack)
        .containsExactly(new StackSample(Job.NONE, 4, "whole", List.of("a.B.c(B.java:1)")));
  }

  private ProbeEvidence read() {
    return new Folder(tools).read(clock, Folder.untimed(10), NEVER);
  }

  private void write(HandWrittenEvents jvm) throws IOException {
    Files.write(tools.resolve(Format.FILE_PREFIX + files++), jvm.bytes());
  }
}
