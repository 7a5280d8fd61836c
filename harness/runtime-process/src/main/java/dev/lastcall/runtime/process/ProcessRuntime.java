package dev.lastcall.runtime.process;

import com.github.tomakehurst.wiremock.WireMockServer;
import dev.lastcall.engine.runtime.Address;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.engine.runtime.WarmServers;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Target;
import org.jspecify.annotations.Nullable;

/** Runs the target and its dependencies on this machine, with no container engine. */
final class ProcessRuntime implements ServiceRuntime {
  // Apart, so that every stage closes before any server.
  private final Resources all = new Resources();
  private final Resources servers = all.part();
  private final Resources stages = all.part();
  private final WarmServers<PostgresServer> postgres =
      new WarmServers<>(any -> PostgresServer.start(servers), server -> server.child().isAlive());
  private final WarmServers<WireMockServer> wireMock =
      new WarmServers<>(any -> EmbeddedWireMock.start(servers), WireMockServer::isRunning);
  private final WarmServers<ToxiproxyServer> toxiproxy =
      new WarmServers<>(any -> ToxiproxyServer.start(servers), server -> server.child().isAlive());

  @Override
  public String name() {
    return ProcessProvider.NAME;
  }

  @Override
  public void requireSupport(Scenario scenario) {
    Support.require(scenario);
  }

  @Override
  public Stage stage() {
    return new ProcessStage(stages.part());
  }

  @Override
  public void close() {
    all.close();
  }

  private final class ProcessStage implements Stage {
    private final Resources stage;

    ProcessStage(Resources stage) {
      this.stage = stage;
    }

    @Override
    public Postgres postgres(@Nullable String image) {
      Support.refuseIfSet(image, "a PostgreSQL image");
      return postgres.lease("", stage).access();
    }

    @Override
    public Address wireMock(@Nullable String image) {
      Support.refuseIfSet(image, "a WireMock image");
      return Ports.address(wireMock.lease("", stage).port());
    }

    @Override
    public Toxiproxy toxiproxy() {
      return toxiproxy.lease("", stage).leasedTo(stage);
    }

    @Override
    public Meter meter() {
      throw Support.refusal("a fault on a container");
    }

    @Override
    public Address start(Dependency.Image image) {
      throw Support.refusal("the image " + image.name());
    }

    @Override
    public Address attach(Dependency.Running container) {
      throw Support.refusal("a running container");
    }

    @Override
    public TargetProcess target(Target target, boolean separateReadyPort) {
      Support.require(target);
      return new ProcessTarget(target, separateReadyPort, stage);
    }

    @Override
    public void close() {
      stage.close();
    }
  }
}
