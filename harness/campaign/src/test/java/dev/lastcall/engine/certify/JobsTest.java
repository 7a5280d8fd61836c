package dev.lastcall.engine.certify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.scenario.SetupException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class JobsTest {
  @Test
  void soManyRunAtOnce() {
    Phaser three = new Phaser(3);
    Runnable meeting = three::arriveAndAwaitAdvance;
    new Jobs(3).run(Collections.nCopies(6, meeting));
    assertThat(three.getPhase()).isEqualTo(2);
  }

  @Test
  void aFailureIsThrownOnceTheOthersHaveEnded() {
    Phaser both = new Phaser(2);
    AtomicInteger ended = new AtomicInteger();
    Runnable failing =
        () -> {
          both.arriveAndAwaitAdvance();
          throw new SetupException("no start");
        };
    Runnable other =
        () -> {
          both.arriveAndAwaitAdvance();
          ended.incrementAndGet();
        };
    assertThatThrownBy(() -> new Jobs(2).run(List.of(failing, other))).hasMessage("no start");
    assertThat(ended).hasValue(1);
  }
}
