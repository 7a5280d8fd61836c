package dev.lastcall.runtime.container;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.command.InspectContainerResponse;
import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.Ports;
import dev.lastcall.engine.runtime.Address;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.SetupException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** The network that a runtime's containers share. */
final class Bridge {
  private final Engine engine;
  private final Owner owner;
  private final String name;
  private final Resources removals;
  private final Map<String, Integer> guests = new HashMap<>();

  Bridge(Engine engine, Owner owner, Resources resources, Resources removals) {
    this.removals = removals;
    this.engine = engine;
    this.owner = owner;
    // A container publishes through the network whose name sorts first, so a guest keeps its ports.
    name = "zz-lastcall-" + UUID.randomUUID();
    engine.get(
        "create a network",
        docker -> docker.createNetworkCmd().withName(name).withLabels(owner.labels()).exec());
    resources.add(name, network -> remove(engine, network));
  }

  Engine engine() {
    return engine;
  }

  Owner owner() {
    return owner;
  }

  String name() {
    return name;
  }

  /** Removes a container in the background: the next scenario need not wait, but closing does. */
  void later(Runnable removal) {
    Future<Boolean> done = Waiting.inBackground("remove", Executors.callable(removal, true));
    removals.add(done, pending -> Waiting.within(Engine.FOREVER, pending));
  }

  /** Connects the caller's container, until the last stage that uses it closes. */
  Address attach(Dependency.Running container, Resources stage) {
    InspectContainerResponse found =
        engine
            .find(
                "inspect a container",
                docker -> docker.inspectContainerCmd(container.containerId()).exec())
            .filter(state -> Boolean.TRUE.equals(state.getState().getRunning()))
            .orElseThrow(
                () ->
                    new SetupException(
                        "The container "
                            + container.containerId()
                            + " is not running. Start it before the scenario."));
    join(found.getId());
    stage.add(found.getId(), this::leave);
    return address(
        engine.get(
            "inspect a container", docker -> docker.inspectContainerCmd(found.getId()).exec()),
        container.port());
  }

  /** Throws if the container has stopped, or does not publish the port. */
  Address address(InspectContainerResponse container, int port) {
    Ports.Binding[] published =
        container.getNetworkSettings().getPorts().getBindings().get(ExposedPort.tcp(port));
    if (published == null || published.length == 0) {
      throw new SetupException(
          "The container "
              + container.getName().substring(1)
              + " does not publish port "
              + port
              + ".");
    }
    String inside =
        requireNonNull(container.getNetworkSettings().getNetworks().get(name)).getIpAddress();
    return new Address(
        new Endpoint(inside, port),
        new Endpoint(Box.LOOPBACK, Integer.parseInt(published[0].getHostPortSpec())));
  }

  private synchronized void join(String id) {
    if (!guests.containsKey(id)) {
      engine.run(
          "connect a container to the run's network",
          docker -> docker.connectToNetworkCmd().withNetworkId(name).withContainerId(id).exec());
    }
    guests.merge(id, 1, Integer::sum);
  }

  private synchronized void leave(String id) {
    if (guests.compute(id, (key, stages) -> stages == null || stages == 1 ? null : stages - 1)
        == null) {
      disconnect(engine, name, id);
    }
  }

  static void remove(Engine engine, String network) {
    engine
        .find(
            "inspect a network",
            docker ->
                docker.inspectNetworkCmd().withNetworkId(network).exec().getContainers().keySet())
        .orElse(Set.of())
        .forEach(guest -> disconnect(engine, network, guest));
    engine.runIfThere("remove a network", docker -> docker.removeNetworkCmd(network).exec());
  }

  private static void disconnect(Engine engine, String network, String id) {
    engine.runIfThere(
        "disconnect a container",
        docker ->
            docker
                .disconnectFromNetworkCmd()
                .withNetworkId(network)
                .withContainerId(id)
                .withForce(true)
                .exec());
  }
}
