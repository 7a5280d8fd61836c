package dev.lastcall.runtime.container;

import dev.lastcall.engine.runtime.ComposeStage;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.HealthCheck;
import dev.lastcall.engine.runtime.LogTail;
import dev.lastcall.scenario.ComposeService;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A Compose service other than the target, in a container. */
final class ServiceContainer implements ComposeStage.Container {
  private final ServiceSetup setup;
  private final ManagedContainer container;
  private final LogTail log = new LogTail();
  private final CompletableFuture<Integer> exit;

  /** Starts it. */
  ServiceContainer(
      ServiceSetup setup, ManagedContainer container, String network, List<String> names) {
    this.setup = setup;
    this.container = container;
    ComposeService service = setup.service();
    var definition = new FollowedContainer(container, setup.image().id(), log);
    definition
        .publish(
            Stream.ofNullable(service.database()).mapToInt(ComposeService.Database::port).toArray())
        .limit(service.allowance().memory(), service.allowance().cpus())
        .asService(setup, names)
        .withNetworkMode(network);
    container.start(definition, setup.image().id());
    exit = definition.exit().thenApply(state -> state.getExitCodeLong().intValue());
  }

  @Override
  public CompletableFuture<Integer> exit() {
    return exit;
  }

  @Override
  public Optional<Set<Integer>> listeningPorts() {
    // One that has exited cannot run cat either.
    return container
        .calls()
        .listeningPorts()
        .or(() -> container.calls().isRunning() ? Optional.empty() : Optional.of(Set.of()));
  }

  @Override
  public Optional<HealthCheck> healthCheck() {
    return setup.healthCheck();
  }

  @Override
  public OptionalInt exec(List<String> command, Duration limit, OutputStream output) {
    return container.calls().exec(command, limit, output);
  }

  @Override
  public Endpoint published(int port) {
    return container.calls().published(port);
  }

  @Override
  public String output() {
    return log.toString();
  }
}
