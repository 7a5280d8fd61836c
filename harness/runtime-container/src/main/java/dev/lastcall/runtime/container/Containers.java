package dev.lastcall.runtime.container;

import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.Waiting;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** What the containers of one runtime share. */
record Containers(DockerEngine engine, Owner owner, Networks networks, Resources removals) {

  ManagedContainer add(String role) {
    return new ManagedContainer(engine, owner, role);
  }

  /** Removes a container in the background: the next scenario need not wait, but closing does. */
  void later(Runnable removal) {
    later(Duration.ZERO, removal);
  }

  /** The same, beginning after a delay, or at closing if that comes sooner. */
  void later(Duration delay, Runnable removal) {
    CountDownLatch closing = new CountDownLatch(1);
    Future<Boolean> done =
        Waiting.inBackground(
            "remove",
            () -> {
              var unused = closing.await(delay.toNanos(), TimeUnit.NANOSECONDS);
              removal.run();
              return true;
            });
    removals.add(
        done,
        pending -> {
          closing.countDown();
          Waiting.within(DockerEngine.FOREVER, pending);
        });
  }
}
