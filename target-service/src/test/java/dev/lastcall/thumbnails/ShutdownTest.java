package dev.lastcall.thumbnails;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class ShutdownTest {
  private static final Duration LONG = Duration.ofMinutes(1);

  private final Rig rig = new Rig(1, 1, 5);

  @BeforeEach
  void oneRunningAndTwoQueued() {
    List.of("a", "b", "c").forEach(rig::offer);
    rig.awaitUploads(1);
  }

  @AfterEach
  void close() {
    rig.close();
  }

  @Test
  void drainsWithIntakeClosedAndTheDatabaseOpen() throws InterruptedException {
    Thread coordinator = new Thread(rig.shutdown(LONG, LONG));
    coordinator.start();
    Rig.await().until(rig.pool::isShutdown);
    assertThat(rig.intake.isOpen()).isFalse();
    assertThat(rig.offer("late")).isEqualTo(Intake.Answer.REJECTED);

    rig.release.countDown();
    coordinator.join();
    assertThat(rig.store.states).isEqualTo(Map.of("a", "done", "b", "done", "c", "done"));
    assertThat(rig.store.events).containsExactly("stop server", "close database");
  }

  @Test
  void handsBackNeverStartedThenInterruptedTasksAndClosesLast() {
    rig.shutdown(Duration.ZERO, LONG).run();

    assertThat(rig.pool.isTerminated()).isTrue();
    assertThat(rig.store.events)
        .containsExactly("hand back [b, c]", "hand back [a]", "stop server", "close database");
  }

  @Test
  void handsBackItsTasksWhateverElseIsInTheQueue() {
    var unused = rig.pool.submit(() -> {});
    rig.shutdown(Duration.ZERO, LONG).run();

    assertThat(rig.store.events).startsWith("hand back [b, c]", "hand back [a]");
  }

  @Test
  void handBackOutlastsAShortOutage() {
    rig.store.failures.set(3);
    rig.shutdown(Duration.ZERO, LONG).run();

    assertThat(rig.store.events).startsWith("hand back [a, b, c]");
  }

  @Test
  void stillStopsWhenTheDatabaseStaysDown() {
    rig.store.failures.set(Integer.MAX_VALUE);
    rig.shutdown(Duration.ZERO, Duration.ZERO).run();

    assertThat(rig.store.events).containsExactly("stop server", "close database");
  }

  @Test
  void interruptedCoordinatorCancelsHandsBackAndRestoresItsFlag() {
    Thread.currentThread().interrupt();
    rig.shutdown(LONG, LONG).run();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(rig.store.states).isEqualTo(Map.of("a", "pending", "b", "pending", "c", "pending"));
    Rig.await().until(rig.pool::isTerminated);
  }
}
