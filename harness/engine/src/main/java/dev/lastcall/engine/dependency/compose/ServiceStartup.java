package dev.lastcall.engine.dependency.compose;

import dev.lastcall.engine.dependency.SideBySide;
import dev.lastcall.engine.runtime.ComposeStage;
import dev.lastcall.engine.runtime.HealthCheck;
import dev.lastcall.engine.runtime.LogTail;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Waits for a service that has been started, and says why if it fails. */
record ServiceStartup(ComposeService service, ComposeStage.Container container) {
  /** For what Compose itself would not wait for, so that going on without it is no error. */
  private static final Duration COURTESY = Duration.ofSeconds(30);

  static final Duration LOGIN = Duration.ofSeconds(30);
  private static final Duration DATABASE = Duration.ofMinutes(2);
  private static final Duration JOB = Duration.ofMinutes(10);

  /**
   * Whether it has opened a port. A service that relies on restarts, which are not honored, gets
   * its dependencies ready instead.
   */
  boolean awaitPort() {
    ComposeService.Database database = service.database();
    Predicate<Set<Integer>> enough =
        ports -> database == null ? !ports.isEmpty() : ports.contains(database.port());
    Duration limit = database == null ? COURTESY : DATABASE;
    boolean open = await(limit, () -> container.listeningPorts().map(enough::test).orElse(true));
    if (!open && !container.exit().isDone()) {
      goOn("opened no port", limit);
    }
    return open;
  }

  /** Whether its health check has passed. */
  boolean awaitHealth(boolean required) {
    HealthCheck check = container.healthCheck().orElse(null);
    if (check == null) {
      if (required) {
        throw new SetupException(
            "The service %s has no health check, and depends_on waits for it to be healthy."
                .formatted(service.name()));
      }
      return false;
    }
    Duration limit =
        required ? check.patience() : Collections.min(List.of(check.patience(), COURTESY));
    AtomicReference<LogTail> said = new AtomicReference<>(new LogTail());
    BooleanSupplier passes =
        () -> {
          LogTail output = new LogTail();
          said.set(output);
          return container.exec(check.command(), check.timeout(), output).orElse(1) == 0;
        };
    if (await(limit, passes)) {
      return true;
    }
    if (required) {
      requireNoExit(true);
      throw failure(
          "was not healthy within %s. Its health check said: %s\n"
              .formatted(Words.time(limit), said.get()));
    }
    if (!container.exit().isDone()) {
      goOn("was not healthy", limit);
    }
    return false;
  }

  void awaitCompletion() {
    if (Waiting.within(JOB, container.exit()).isEmpty()) {
      throw failure("did not complete within " + Words.time(JOB) + ". ");
    }
  }

  /**
   * A job may end well. A server that has ended leaves a run that says nothing about the target.
   */
  void requireNoExit(boolean server) {
    if (container.exit().isDone()) {
      int code = SideBySide.await(container.exit());
      if (server || code != 0) {
        throw new SetupException(
            failure("exited with code " + code + ". ").getMessage()
                + "\nIf the target does not need it, list it under target.compose.without.");
      }
    }
  }

  private boolean await(Duration limit, BooleanSupplier condition) {
    long deadline = System.nanoTime() + limit.toNanos();
    while (!condition.getAsBoolean()) {
      if (Waiting.within(HealthCheck.BEAT, container.exit()).isPresent()
          || System.nanoTime() - deadline > 0) {
        return false;
      }
    }
    return !container.exit().isDone();
  }

  private void goOn(String problem, Duration limit) {
    Runtimes.tell(
        "The service %s %s in %s. The run goes on."
            .formatted(service.name(), problem, Words.time(limit)));
  }

  private SetupException failure(String problem) {
    return new SetupException(
        "The service %s %sThe end of its output:\n%s"
            .formatted(service.name(), problem, container.output()));
  }
}
