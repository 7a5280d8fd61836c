package dev.lastcall.engine.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.clock.RunClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TargetLogTest {
  private final Secrets secrets =
      new Secrets(Map.of("TOKEN", "s3 cr\"et/+", "KEY", "line-one\nline-two")::get);
  private final TargetLog log = new TargetLog(secrets);
  @TempDir Path folder;

  private String saved() throws IOException {
    log.save(folder.resolve("log"), RunClock.startingIn(Duration.ZERO));
    return Files.readString(folder.resolve("log"));
  }

  private void print(String text) throws IOException {
    log.write(text.getBytes(UTF_8));
  }

  @Test
  void noSpellingOfASecretIsKept() throws IOException {
    assertThat(secrets.learn("TOKEN") && secrets.learn("KEY") && !secrets.learn("UNSET")).isTrue();
    print("raw s3 c");
    print("r\"et/+ json s3 cr\\\"et/+ url s3+cr%22et%2F%2B\nline-one\nline-two\n");
    print("x".repeat(64 * 1024 - 4) + "s3 cr\"et/+\nkilled in s3 cr");
    assertThat(saved() + log.tail())
        .contains("raw ${env:TOKEN} json ${env:TOKEN} url ${env:TOKEN}")
        .doesNotContain("s3", "line-");
  }

  @Test
  void theLinesOfReplicasStayWholeAndNameTheirWriter() throws IOException {
    List<String> heard = new ArrayList<>();
    log.listenToEach((line, life) -> heard.add(life + ":" + line));
    TargetLog first = log.ofReplica(0);
    TargetLog second = log.ofReplica(1);
    first.write("done ".getBytes(UTF_8));
    second.write("java.lang.OutOfMemoryError\n".getBytes(UTF_8));
    first.write("t-1\n".getBytes(UTF_8));
    assertThat(heard).containsExactly("1:java.lang.OutOfMemoryError", "0:done t-1");
    assertThat(saved()).containsSubsequence("[replica 2] java.lang", "[replica 1] done t-1\n");
    assertThat(first.cursor().next()).containsExactly("done t-1", "");
    assertThat(first.outOfMemory()).isFalse();
    assertThat(second.outOfMemory()).isTrue();
  }

  @Test
  void aReplicasSecretsAreHiddenEvenInALineThatItsDeathCut() throws IOException {
    secrets.learn("TOKEN");
    List<String> heard = new ArrayList<>();
    log.listen(heard::add);
    TargetLog replica = log.ofReplica(2);
    replica.write("raw s3 cr\"et/+\nkilled in s3 cr".getBytes(UTF_8));
    replica.lifeEnded();
    assertThat(heard).hasSize(1);
    assertThat(saved() + replica.tail())
        .contains("[replica 3] raw ${env:TOKEN}", "[replica 3] killed in")
        .doesNotContain("s3");
  }

  @Test
  void aFloodOfLinesIsCutOpenlyAndListenersMissNone() throws IOException {
    AtomicInteger heard = new AtomicInteger();
    log.listen(line -> heard.incrementAndGet());
    String noise = ("n".repeat(999) + "\n").repeat(1000);
    print("first\n");
    for (int megabytes = 0; megabytes < 60; megabytes++) {
      print(noise);
      if (megabytes == 30) {
        print("before\n");
        log.keepAroundNow();
        print("after\n");
      }
    }
    print("last\n");
    assertThat(heard).hasValue(60_004);
    assertThat(
            saved()
                .lines()
                .map(line -> line.split(" ", 2)[1].replaceAll("\\d+", "N"))
                .filter(text -> !text.startsWith("nn")))
        .containsExactly(
            "first",
            "[lastcall left out N lines here]",
            "before",
            "after",
            "[lastcall left out N lines here]",
            "last");
    assertThat(Files.size(folder.resolve("log"))).isLessThan(17 << 20);
  }

  @Test
  void aJvmOptionIsNotAnOutOfMemoryError() throws IOException {
    print("Picked up JAVA_TOOL_OPTIONS: -XX:+ExitOnOutOfMemoryError\n");
    assertThat(log.outOfMemory()).isFalse();
    print("Terminating due to java.lang.OutOfMemoryError: Java heap space\n");
    assertThat(log.outOfMemory()).isTrue();
  }
}
