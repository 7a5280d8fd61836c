package dev.lastcall.runtime.container;

import com.github.dockerjava.api.command.InspectImageResponse;
import dev.lastcall.engine.runtime.Address;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.engine.runtime.WarmServers;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Target;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Runs the target and its dependencies as containers on one network. */
final class ContainerRuntime implements ServiceRuntime {
  // Below the ports of outgoing connections, so that none takes a proxy's port while it is down.
  private static final int FIRST_PROXY = 10_000;
  private static final int PROXIES = 20_000;

  // They close from the last to the first.
  private final Resources all = new Resources();
  private final Resources sweeper = all.part();
  private final Resources network = all.part();
  private final Resources images = all.part();
  private final Resources removals = all.part();
  private final Resources servers = all.part();
  private final Resources stages = all.part();

  private final String password = UUID.randomUUID().toString();
  private final AtomicInteger proxies = new AtomicInteger();
  private final Owner owner = Owner.self();
  private final Engine engine;
  private final Builder builder;
  private final WarmServers<Server> postgres =
      new WarmServers<>(
          image -> Server.postgres(bridge(), image, password, servers), Server::isAlive);
  private final WarmServers<Server> wireMock =
      new WarmServers<>(image -> Server.wireMock(bridge(), image, servers), Server::isAlive);
  private final WarmServers<Server> toxiproxy =
      new WarmServers<>(image -> Server.toxiproxy(bridge(), image, servers), Server::isAlive);
  private @Nullable Bridge bridge;

  ContainerRuntime(Engine engine) {
    this.engine = engine;
    builder = new Builder(engine, owner, images);
  }

  @Override
  public String name() {
    return ContainerProvider.NAME;
  }

  @Override
  public void requireSupport(Scenario scenario) {
    if (scenario.target().artifact() instanceof Artifact.Command) {
      throw noCommands();
    }
  }

  @Override
  public Stage stage() {
    return new ContainerStage(stages.part());
  }

  @Override
  public void close() {
    all.close();
  }

  /** Made on first use, so that a scenario that is refused starts nothing. */
  private synchronized Bridge bridge() {
    if (bridge == null) {
      // Neither may fail the run: the next run sweeps up whatever they miss.
      tidy(() -> sweeper.add(Leftovers.startSweeper(engine, owner), ContainerRuntime::dismiss));
      tidy(() -> Leftovers.sweep(engine, owner::outlived));
      bridge = new Bridge(engine, owner, network, removals);
    }
    return bridge;
  }

  private static void tidy(Runnable chore) {
    Waiting.within(
        Duration.ofMinutes(5),
        Waiting.inBackground("sweep", Executors.callable(chore, true))
            .exceptionally(failure -> false));
  }

  /** Closing its input, as {@link Process#destroy} does, would set it to work. */
  private static void dismiss(Process sweeper) {
    sweeper.toHandle().destroyForcibly();
  }

  private InspectImageResponse image(Target target) {
    if (target.artifact() instanceof Artifact.Image image) {
      return Images.obtain(engine, image.name());
    } else if (target.artifact() instanceof Artifact.Dockerfile dockerfile) {
      return builder.build(dockerfile.file(), Images.java(target.java()));
    } else if (target.artifact() instanceof Artifact.Jar) {
      return Images.obtain(engine, Images.java(target.java()));
    }
    throw noCommands();
  }

  private static SetupException noCommands() {
    return new SetupException(
        "The container runtime cannot honour target.command, which starts a local program. Choose"
            + " the process runtime (--runtime process, or LASTCALL_RUNTIME=process), or give the"
            + " target as a jar, an image or a dockerfile.");
  }

  private final class ContainerStage implements Stage {
    private final Resources stage;

    ContainerStage(Resources stage) {
      this.stage = stage;
    }

    @Override
    public Postgres postgres(@Nullable String image) {
      return new Postgres(
          postgres.lease(Images.server("postgres", image), stage).address(), password);
    }

    @Override
    public Address wireMock(@Nullable String image) {
      return wireMock.lease(Images.server("wiremock", image), stage).address();
    }

    @Override
    public Toxiproxy toxiproxy() {
      return new Proxies(
          toxiproxy.lease(Images.server("toxiproxy", null), stage).address(), proxies);
    }

    @Override
    public Meter meter() {
      Server server = toxiproxy.lease(Images.server("toxiproxy", null), stage);
      return new Meter(new Proxies(server.address(), proxies), server.box()::bytesSent);
    }

    @Override
    public Address start(Dependency.Image image) {
      return Server.any(bridge(), image, stage).address();
    }

    @Override
    public Address attach(Dependency.Running container) {
      return bridge().attach(container, stage);
    }

    @Override
    public TargetProcess target(Target target, boolean separateReadyPort) {
      return new ContainerTarget(
          bridge(), target, new TargetImage(image(target)), separateReadyPort, stage);
    }

    @Override
    public void close() {
      stage.close();
    }
  }

  private record Proxies(Address server, AtomicInteger count) implements Stage.Toxiproxy {
    @Override
    public Endpoint api() {
      return server.outside();
    }

    @Override
    public String listen() {
      return "0.0.0.0:" + (FIRST_PROXY + count.getAndIncrement() % PROXIES);
    }

    @Override
    public Endpoint proxy(int port) {
      return new Endpoint(server.inside().host(), port);
    }
  }
}
