package dev.lastcall.runtime.container;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.command.InspectContainerResponse.ContainerState;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.VolumesFrom;
import dev.lastcall.engine.artifact.Commits;
import dev.lastcall.engine.artifact.JavaApp;
import dev.lastcall.engine.runtime.ComposeStage;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.HealthCheck;
import dev.lastcall.engine.runtime.Reach;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.history.Commit;
import dev.lastcall.scenario.Target;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The target in a container, as its process 1. */
final class ContainerTarget implements TargetProcess {

  /** The engine starts a program to send each signal, which takes from 10 to 35 ms. */
  private static final Duration SIGNAL_LEAD = Duration.ofMillis(20);

  /** A removal takes a core, which the verdict and its reports need first. */
  private static final Duration REPORTS_FIRST = Duration.ofMillis(300);

  private final Containers containers;
  private final DockerEngine engine;
  private volatile ManagedContainer container;

  private final ManagedContainer reader;
  private final Target target;
  private final TargetImage image;
  private final TargetFamily family;
  private final TargetVolume volume;
  private final @Nullable JavaApp app;
  private final @Nullable ServiceSetup service;
  private final Site site;
  private volatile @Nullable Life life;
  private volatile Set<String> addresses = Set.of();
  private boolean readerExists;

  private record Life(
      OutputStream log, Endpoint main, Endpoint ready, CompletableFuture<Ended> ended) {}

  ContainerTarget(
      TargetFamily family,
      TargetVolume volume,
      Target target,
      @Nullable ServiceSetup service,
      boolean separateReadyPort) {
    this.family = family;
    this.volume = volume;
    containers = family.containers;
    engine = containers.engine();
    container = containers.add("the target");

    reader = containers.add("the target's files");
    this.target = target;
    app = family.artifacts.app(target);
    image = service != null ? service.image() : family.image(target);
    this.service = service;
    int port = Objects.requireNonNullElseGet(target.port(), image::port);
    int readyPort =
        Objects.requireNonNullElse(
            target.ready().port(), separateReadyPort ? port % 65_535 + 1 : port);
    site =
        new Site(
            "0.0.0.0",
            port,
            readyPort,
            TargetFiles.WORK,
            volume.tools(),
            image.environment(),
            image.stopSignal(),
            SIGNAL_LEAD,
            true);
  }

  @Override
  public Site site() {
    return site;
  }

  @Override
  public String digest() {
    return app == null ? image.id() : family.artifacts.digest(target, app::digest);
  }

  @Override
  public Optional<Commit> commit() {
    return app == null ? Commits.ofLabels(image.labels()) : Commits.of(app);
  }

  @Override
  public List<String> missingFiles() {
    return app == null ? List.of() : app.missing();
  }

  @Override
  public void start(Launch launch) {
    if (life != null) {
      container = containers.add("the target");
    }
    var definition = new TargetDefinition(container, image.id(), launch, app, volume);
    definition
        .publish(site.port(), site.readyPort())
        .limit(target.memory(), target.cpus())
        .withNetworkMode(containers.networks().name(Reach.DIRECT));
    if (service != null) {
      definition.asService(service, ComposeStage.openNames(service.service()));
    }
    family.stage.add(container, this::discard);
    container.start(definition, image.id());
    // Reaches nothing, but loads the code, so that the real signal is on time.
    new ContainerCalls(engine, container.name() + "-absent", "nothing").signal("CONT");
    begin(launch.log(), definition.exit());
  }

  @Override
  public void restart() {
    // Testcontainers would make a new container, without the files of the last life.
    CompletableFuture<ContainerState> exit = container.follow(life().log());
    engine.run("start the target", engine.docker().startContainerCmd(container.name())::exec);
    begin(life().log(), exit);
  }

  @Override
  public TargetProcess replica(Target next, boolean separateReadyPort) {
    return new ContainerTarget(
        family, family.placeBeside(container), next, null, separateReadyPort);
  }

  @Override
  public Endpoint endpoint() {
    return life().main();
  }

  @Override
  public Endpoint readyEndpoint() {
    return life().ready();
  }

  @Override
  public Set<String> addresses() {
    return addresses;
  }

  @Override
  public Set<Integer> listeningPorts() {
    return container.calls().listeningPorts().orElse(Set.of());
  }

  @Override
  public Optional<Boolean> listensOn(int port) {
    return container.calls().listeningPorts().map(ports -> ports.contains(port));
  }

  @Override
  public Optional<HealthCheck> healthCheck() {
    return Optional.ofNullable(service).flatMap(ServiceSetup::healthCheck);
  }

  @Override
  public void signal(String name) {
    container.calls().signal(name);
  }

  @Override
  public OptionalInt exec(List<String> command, Duration limit) {
    return container.calls().exec(command, limit, OutputStream.nullOutputStream());
  }

  @Override
  public CompletableFuture<Ended> ended() {
    return life().ended();
  }

  @Override
  public boolean silent() {
    return container.silent() || ended().isDone();
  }

  @Override
  public Optional<InputStream> read(String path, long offset) {
    String file =
        app != null && !path.startsWith("/") ? site.work() + "/" + path : image.absolute(path);
    boolean shared = file.startsWith(TargetFiles.ROOT + "/") && !life().ended().isDone();
    return TargetFiles.read((shared ? reader() : container).calls(), file, offset);
  }

  private void begin(OutputStream log, CompletableFuture<ContainerState> exit) {
    CompletableFuture<EngineClock> clock =
        Waiting.inBackground("clock", () -> EngineClock.of(engine));
    CompletableFuture<Ended> ended = exit.thenCombine(clock, ContainerTarget::end);
    ContainerCalls calls = container.calls();
    addresses = calls.addresses();
    life = new Life(log, calls.published(site.port()), calls.published(site.readyPort()), ended);
  }

  /**
   * A container that never runs and shares the target's volume. The engine locks a container while
   * it copies from it, so reading the target itself would hold up the signal.
   */
  private synchronized ManagedContainer reader() {
    if (!readerExists) {
      HostConfig shared =
          HostConfig.newHostConfig()
              .withNetworkMode("none")
              .withVolumesFrom(new VolumesFrom(container.name()));
      var create = engine.docker().createContainerCmd(image.id()).withEntrypoint("none");
      reader.create(
          "create a reader of the target's files",
          reader.claim(create.withHostConfig(shared))::exec);
      readerExists = true;
    }
    return reader;
  }

  private static Ended end(ContainerState state, EngineClock clock) {
    return new Ended(
        Math.min(clock.nanoTime(state.getFinishedAt()), System.nanoTime()),
        state.getExitCodeLong().intValue(),
        Boolean.TRUE.equals(state.getOOMKilled()));
  }

  private void discard(ManagedContainer started) {
    Life last = life;
    try {
      if (last != null && !last.ended().isDone()) {
        signal("KILL");
        Waiting.within(ManagedContainer.OUTPUT, last.ended().handle((end, failure) -> true));
      }
    } finally {
      // The volume goes with the last container that uses it.
      containers.later(
          REPORTS_FIRST,
          () -> {
            reader.remove();
            started.remove();
          });
    }
  }

  private Life life() {
    return requireNonNull(life, "The target was not started");
  }
}
