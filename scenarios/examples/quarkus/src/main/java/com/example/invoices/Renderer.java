package com.example.invoices;

import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.context.ManagedExecutor;
import org.eclipse.microprofile.context.ThreadContext;

@Singleton
class Renderer {
  private final Archive archive;
  private final Duration drain;
  private final ManagedExecutor executor;

  Renderer(
      Archive archive,
      @ConfigProperty(name = "invoices.max-queued") int maxQueued,
      @ConfigProperty(name = "invoices.drain") Duration drain) {
    this.archive = archive;
    this.drain = drain;
    executor =
        ManagedExecutor.builder()
            .maxAsync(8)
            .maxQueued(maxQueued)
            .propagated(ThreadContext.NONE)
            .cleared(ThreadContext.ALL_REMAINING)
            .build();
  }

  void submit(String id) {
    executor.execute(() -> render(id));
  }

  private void render(String id) {
    try {
      // Stands for laying out the pages.
      Thread.sleep(200);
      archive.store(id);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Quarkus fires this while the beans are still there. It drains its own pool only after them. */
  void drain(@Observes ShutdownEvent event) throws InterruptedException {
    executor.shutdown();
    executor.awaitTermination(drain.toMillis(), TimeUnit.MILLISECONDS);
  }
}
