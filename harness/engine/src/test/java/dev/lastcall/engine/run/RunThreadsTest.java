package dev.lastcall.engine.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.http.HttpKind;
import dev.lastcall.scenario.SetupException;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

class RunThreadsTest {
  @Test
  void closingCancelsAWarmUpThatWouldNeverEnd() throws InterruptedException {
    var warming = new RunThreads();
    BooleanSupplier over =
        warming.start("warm-up", () -> new HttpKind().warmUp(Integer.MAX_VALUE / 2));
    assertThat(warming.await(Duration.ofMillis(50), over)).isFalse();

    warming.close();

    assertThat(warming.await(Duration.ofMinutes(1), over)).isTrue();
  }

  @Test
  void aChoresFailureEndsAWaitForSomethingElse() {
    try (var threads = new RunThreads()) {
      threads.start(
          "chore",
          () -> {
            throw new SetupException("the disk is full");
          });

      assertThatThrownBy(() -> threads.await(() -> false)).hasMessage("the disk is full");
    }
  }
}
