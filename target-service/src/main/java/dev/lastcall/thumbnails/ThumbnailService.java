package dev.lastcall.thumbnails;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Wires the parts together and starts them. */
public final class ThumbnailService {
  private static final Logger LOG = LoggerFactory.getLogger(ThumbnailService.class);

  private ThumbnailService() {}

  public static void main(String[] args) {
    launch(new Parts());
  }

  /** Starts the service from the environment, or says why it cannot and exits with 1. */
  public static void launch(Parts parts) {
    try {
      start(Settings.from(System.getenv()), parts);
    } catch (IOException | RuntimeException e) {
      LOG.error("Cannot start: {}", e.getMessage());
      System.exit(1);
    }
  }

  /** Starts the service and returns its port. */
  @SuppressWarnings("FutureReturnValueIgnored") // The sweep logs its own failures.
  static int start(Settings settings, Parts parts) throws IOException {
    // Connecting is the slowest step, so the parts that need no database load meanwhile.
    CompletableFuture<TaskStore> connecting =
        CompletableFuture.supplyAsync(
            () -> parts.store(settings.database()), work -> new Thread(work, "connect").start());
    RequestContext context = parts.context();
    Storage storage = parts.storage(settings, context);
    SimpleMeterRegistry metrics = new SimpleMeterRegistry();
    TaskStore store = connected(connecting);

    Processor processor = parts.processor(storage, store, context);
    List<Lane> lanes =
        Stream.of(Kind.values())
            .map(kind -> new Lane(settings.of(kind), parts, processor::process, metrics))
            .toList();
    Intake intake = parts.intake(settings, store);
    Api api = new Api(intake, lanes, metrics::getMetersAsString);
    WebServer server = new WebServer(settings.host(), settings.port(), api);
    ScheduledExecutorService scheduler = Executors.newScheduledThreadPool(1, Pools.named("sweep"));

    // The hook is in place before the first task can be accepted.
    var running =
        new Shutdown.Running(
            intake, scheduler, lanes, processor, server::stop, storage, store, settings.windows());
    parts.onSignal(parts.shutdown(running));
    scheduler.scheduleWithFixedDelay(
        parts.sweep(store, lanes), 0, settings.sweepEvery().toMillis(), TimeUnit.MILLISECONDS);
    server.start();
    LOG.info("Listening on {}:{}", settings.host(), server.port());
    return server.port();
  }

  private static TaskStore connected(CompletableFuture<TaskStore> connecting) throws IOException {
    try {
      return connecting.join();
    } catch (CompletionException e) {
      throw new IOException("no database at DB_URL: " + e.getMessage(), e);
    }
  }
}
