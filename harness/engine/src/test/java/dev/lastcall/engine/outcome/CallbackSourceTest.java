package dev.lastcall.engine.outcome;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.SetupException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CallbackSourceTest {
  private final Semaphore never = new Semaphore(0);

  private CallbackSource deaf(Duration limit) {
    return new CallbackSource(
        new Outcomes.Callback(
            () -> {
              never.acquireUninterruptibly();
              return List.of();
            }),
        limit);
  }

  @AfterEach
  void free() {
    never.release();
  }

  @Test
  void aCallbackThatNeverReturnsIsASetUpError() {
    assertThatThrownBy(() -> deaf(Duration.ofMillis(1)).read(Reading.LIVE, match -> {}))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("did not return within 1 ms");
  }

  @Test
  void anInterruptEndsTheWaitForACallbackThatIgnoresIt() {
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> deaf(Duration.ofDays(1)).read(Reading.LIVE, match -> {}))
        .isInstanceOf(InterruptedException.class);
  }
}
