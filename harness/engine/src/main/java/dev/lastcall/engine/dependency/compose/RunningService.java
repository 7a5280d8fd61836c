package dev.lastcall.engine.dependency.compose;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.dependency.sql.DatabaseLogin;
import dev.lastcall.engine.dependency.sql.DatabaseProduct;
import dev.lastcall.engine.dependency.sql.RunningDatabase;
import dev.lastcall.engine.dependency.sql.SqlScript;
import dev.lastcall.engine.fault.Injection;
import dev.lastcall.engine.fault.MeterWitness;
import dev.lastcall.engine.fault.Witness;
import dev.lastcall.engine.outcome.DependencyObserver;
import dev.lastcall.engine.outcome.Sources;
import dev.lastcall.engine.proxy.ServerLost;
import dev.lastcall.engine.runtime.ComposeStage;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.ComposeService.Condition;
import dev.lastcall.scenario.Outcomes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A Compose service as a dependency. One that depends on the target is started after it. */
final class RunningService implements RunningDependency {
  /** Completes when those that ask only for service_started may start. */
  final CompletableFuture<Boolean> started = new CompletableFuture<>();

  /** Completes when every condition that another service has on it holds. */
  final CompletableFuture<Boolean> settled = new CompletableFuture<>();

  final ComposeService service;
  private final ComposeStage stage;
  private ComposeRoutes.@Nullable Entrance entrance;
  private volatile @Nullable ServiceStartup startup;
  private volatile boolean server;
  private volatile @Nullable RunningDatabase database;

  RunningService(ComposeService service, ComposeStage stage) {
    this.service = service;
    this.stage = stage;
  }

  void hideBehind(ComposeRoutes.Entrance proxy) {
    entrance = proxy;
  }

  /**
   * Returns once it is of use.
   *
   * @param asked the conditions that other services have on it
   * @param early whether the faults are yet to be laid on its route, which may then still grow
   */
  void start(Set<Condition> asked, boolean early) {
    ComposeStage.Container container =
        entrance == null
            ? stage.start(service, ComposeStage.OPEN, ComposeStage.openNames(service))
            : stage.start(
                service, ComposeRoutes.networkOf(service), ComposeRoutes.namesOf(service));
    var wait = new ServiceStartup(service, container);
    startup = wait;
    if (asked.contains(Condition.COMPLETED)) {
      started.complete(true);
      wait.awaitCompletion();
    } else {
      // A worker often has the image of a server, and never opens the port that it exposes.
      boolean exposes = !stage.exposedPorts(service).isEmpty();
      boolean called =
          entrance != null || !service.ports().isEmpty() || (exposes && !asked.isEmpty());
      boolean listens = called && wait.awaitPort();
      wait.requireNoExit(false);
      Runnable openPorts =
          () -> {
            if (entrance != null && early) {
              entrance.open(container.listeningPorts().orElse(Set.of()));
            }
          };
      openPorts.run();
      started.complete(true);
      server = wait.awaitHealth(asked.contains(Condition.HEALTHY)) || listens;
      openPorts.run();
    }
    requireAlive();
  }

  @Override
  public void requireAlive() {
    Optional.ofNullable(startup).ifPresent(it -> it.requireNoExit(server));
    Optional.ofNullable(database).ifPresent(RunningDatabase::requireAlive);
  }

  @Override
  public Witness witness(List<Injection> slowing) {
    return service.takesSql()
        ? database().witness(slowing)
        : new MeterWitness(requireNonNull(entrance)::bytesPassed, slowing);
  }

  @Override
  public DependencyObserver observer(Sources run) {
    return (wanted, workloads) ->
        service.takesSql()
                && wanted instanceof Outcomes.Sql sql
                && (sql.database() == null || sql.database().equals(service.name()))
            ? database().observer(run).open(wanted, workloads)
            : Optional.empty();
  }

  @Override
  public void run(List<SqlScript> scripts) {
    database().run(scripts);
  }

  @Override
  public void close() {
    Optional.ofNullable(database).ifPresent(RunningDatabase::close);
  }

  /** Only on demand, so that a run which asks nothing of it needs neither a driver nor a login. */
  private synchronized RunningDatabase database() {
    if (database == null) {
      ComposeService.Database known = requireNonNull(service.database());
      DatabaseProduct product = DatabaseProduct.named(known.product());
      Endpoint outside = requireNonNull(startup).container().published(known.port());
      var login = new DatabaseLogin(outside, known.name(), known.user(), known.password());
      // A server opens its port a moment before it takes logins.
      Waiting.until(ServiceStartup.LOGIN, () -> takesLogin(product, login));
      database = new RunningDatabase(service.name(), product, login);
    }
    return database;
  }

  private boolean takesLogin(DatabaseProduct product, DatabaseLogin login) {
    requireAlive();
    try {
      new RunningDatabase(service.name(), product, login).close();
      return true;
    } catch (ServerLost starting) {
      return false;
    }
  }
}
