package dev.lastcall.thumbnails;

import static dev.lastcall.thumbnails.Intake.Answer.ACCEPTED;
import static dev.lastcall.thumbnails.Intake.Answer.REJECTED;
import static dev.lastcall.thumbnails.Intake.Answer.UNSURE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AdmissionTest {
  @Test
  void thirdTaskStartsASecondThreadAndFourthIsRejected() {
    try (Rig rig = new Rig(1, 2, 1)) {
      assertThat(List.of(rig.offer("a"), rig.offer("b"))).containsOnly(ACCEPTED);
      assertThat(rig.pool.getPoolSize()).isEqualTo(1);
      assertThat(rig.offer("c")).isEqualTo(ACCEPTED);
      assertThat(rig.pool.getPoolSize()).isEqualTo(2);
      assertThat(rig.offer("d")).isEqualTo(REJECTED);
    }
  }

  @Test
  void taskThatRacesShutdownIsRejected() {
    try (Rig rig = new Rig(1, 1, 1)) {
      rig.pool.shutdown();
      assertThat(rig.offer("a")).isEqualTo(REJECTED);
    }
  }

  @Test
  void metricsFollowThePool() {
    try (Rig rig = new Rig(2, 2, 3)) {
      IntStream.range(0, 9).forEach(n -> rig.offer("t" + n));
      rig.awaitUploads(2);
      assertThat(Stream.of("active", "pool.size", "queued", "queue.remaining"))
          .map(name -> rig.metrics.get("executor." + name).gauge().value())
          .containsExactly(2.0, 2.0, 3.0, 0.0);
      assertThat(rig.metrics.get("executor.rejected").counter().count()).isEqualTo(4);

      rig.release.countDown();
      Rig.await().until(() -> rig.metrics.get("executor.completed").functionCounter().count() == 5);
      assertThat(rig.metrics.get("executor.run.time").timer().count()).isEqualTo(5);
      assertThat(rig.metrics.get("executor.queue.wait").timer().count()).isEqualTo(5);
    }
  }

  @Test
  void durableIntakeKeepsARowOnlyForAcceptedTasks() {
    try (Rig rig = new Rig(1, 1, 5)) {
      Intake intake = new DurableIntake(rig.store);
      assertThat(intake.offer(rig.lane, Rig.task("kept"))).isEqualTo(ACCEPTED);
      rig.store.failures.set(1);
      assertThat(intake.offer(rig.lane, Rig.task("no-database"))).isEqualTo(REJECTED);
      rig.pool.shutdown();
      assertThat(intake.offer(rig.lane, Rig.task("no-pool"))).isEqualTo(REJECTED);

      assertThat(rig.store.states).isEqualTo(Map.of("kept", "pending"));
      assertThat(rig.pool.getQueue()).isEmpty();
    }
  }

  @Test
  void durableIntakePromisesNothingWhenTheCommitIsInDoubt() {
    try (Rig rig = new Rig(1, 1, 1)) {
      rig.store.commitFails = true;
      assertThat(new DurableIntake(rig.store).offer(rig.lane, Rig.task("a"))).isEqualTo(UNSURE);
    }
  }

  @Test
  void sweepOutlivesAFailureAndTakesUpMoreThanTheQueueHoldsOnceEach() {
    try (Rig rig = new Rig(1, 1, 2)) {
      List<String> ids = IntStream.range(0, 10).mapToObj(n -> "t" + n).toList();
      ids.forEach(id -> rig.store.states.put(id, "pending"));
      Sweep sweep = new Sweep(rig.store, List.of(rig.lane));
      rig.store.failures.set(1);
      sweep.run();
      sweep.run();
      sweep.run();
      assertThat(rig.lane.room()).isZero();

      rig.release.countDown();
      Rig.await()
          .until(
              () -> {
                sweep.run();
                return !rig.store.states.containsValue("pending");
              });
      assertThat(rig.uploads).isEqualTo(ids);
    }
  }
}
