package dev.lastcall.runtime.process;

import dev.lastcall.engine.runtime.Address;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.Reach;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.ServerSpec;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.engine.runtime.WarmServers;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Target;

/** Runs the target and its dependencies on this machine, with no container engine. */
final class ProcessRuntime implements ServiceRuntime {
  // Apart, so that every stage closes before any server.
  private final Resources all = new Resources();
  private final Resources servers = all.part();
  private final Resources stages = all.part();
  private final WarmServers<LocalProgram.Started> warm = new WarmServers<>(servers);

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

  private static LocalProgram program(ServerSpec spec) {
    Support.refuseIfSet(spec.image(), "the image " + spec.image());
    return LocalProgram.all()
        .filter(each -> each.name().equals(spec.name()))
        .findFirst()
        .orElseThrow(() -> Support.refusal("a " + spec.name() + " server"));
  }

  private final class ProcessStage implements Stage {
    private final Resources stage;

    ProcessStage(Resources stage) {
      this.stage = stage;
    }

    @Override
    public Lease lease(ServerSpec spec, Reach reach) {
      LocalProgram program = program(spec);
      return new LocalLease(
          warm.lease(
              spec,
              server ->
                  server.alive().getAsBoolean() && spec.reclaim(new LocalLease(server, stage)),
              program::start,
              stage),
          stage);
    }

    @Override
    public Reservation reserve(int port, Reach reach) {
      return new Reservation(new Endpoint(Ports.LOOPBACK, Ports.any(stage)), reach);
    }

    @Override
    public Lease lease(ServerSpec spec, Reservation reservation) {
      return new LocalLease(program(spec).startAt(reservation.inside().port(), spec, stage), stage);
    }

    @Override
    public Address attach(Dependency.Running container, Reach reach) {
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

  private record LocalLease(LocalProgram.Started server, Resources stage) implements Lease {
    @Override
    public Address address() {
      return Ports.address(server.port());
    }

    @Override
    public String password() {
      return server.password();
    }

    @Override
    public boolean listens() {
      return server.alive().getAsBoolean();
    }

    @Override
    public Endpoint spareListener() {
      return new Endpoint(Ports.LOOPBACK, Ports.any(stage));
    }

    @Override
    public long bytesSent() {
      throw Support.refusal("a fault on a container");
    }
  }
}
