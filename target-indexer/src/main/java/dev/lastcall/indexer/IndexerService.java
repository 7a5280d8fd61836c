package dev.lastcall.indexer;

import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Wires the parts together and starts them. */
public final class IndexerService {
  private static final Logger LOG = LoggerFactory.getLogger(IndexerService.class);

  private IndexerService() {}

  public static void main(String[] args) {
    launch(new IndexerParts());
  }

  /** Starts the service from the environment, or says why it cannot and exits with 1. */
  public static void launch(IndexerParts parts) {
    Thread.setDefaultUncaughtExceptionHandler(IndexerService::giveUp);
    try {
      start(new IndexerSettings(System.getenv()), parts);
    } catch (IOException | RuntimeException e) {
      LOG.error("Cannot start: {}", e.getMessage());
      System.exit(1);
    }
  }

  /**
   * Shuts down and exits with 1. A consumer that lived on without its poll loop, or with a message
   * that it will never answer, would look healthy and keep the work from the others.
   */
  static void giveUp(Thread thread, Throwable cause) {
    LOG.error("Thread {} cannot go on", thread.getName(), cause);
    // On a thread of its own, since the shutdown may wait for this one.
    new Thread(() -> System.exit(1), "exit").start();
  }

  private static void start(IndexerSettings settings, IndexerParts parts) throws IOException {
    String from = settings.required("INLET");
    Workers workers = Workers.start(settings);
    Inlet inlet =
        switch (from) {
          case "kafka" -> parts.kafka(workers);
          case "rabbitmq" -> parts.rabbitmq(workers);
          case "grpc" -> parts.grpc(workers);
          default -> throw settings.bad("INLET", "kafka, rabbitmq or grpc");
        };
    // The hook is in place before the first task can arrive.
    Runtime.getRuntime().addShutdownHook(new Thread(parts.shutdown(inlet, workers), "shutdown"));
    inlet.start();
    LOG.info("Taking tasks from {}", from);
  }
}
