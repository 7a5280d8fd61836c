package dev.lastcall.runtime.container;

import com.github.dockerjava.api.model.ContainerNetwork;
import dev.lastcall.engine.runtime.Reach;
import dev.lastcall.engine.runtime.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.testcontainers.containers.Network;

/**
 * The target's network, and those of the servers that are behind a proxy. Each is known by a text,
 * which is a {@link Reach}'s name for the two that every run may have.
 */
final class Networks {
  private final DockerEngine engine;
  private final Owner owner;
  private final Resources resources;
  // A container publishes through the network whose name sorts first, so a guest keeps its ports.
  private final String prefix = "zz-lastcall-" + UUID.randomUUID();
  private final Map<String, String> names = new HashMap<>();
  private final Map<List<String>, Integer> guests = new HashMap<>();

  Networks(DockerEngine engine, Owner owner, Resources resources) {
    this.engine = engine;
    this.owner = owner;
    this.resources = resources;
  }

  String name(Reach reach) {
    return name(reach.name());
  }

  /** Creates the network on first use. */
  synchronized String name(String known) {
    String name = known.equals(Reach.DIRECT.name()) ? prefix : prefix + "-back-" + names.size();
    return names.computeIfAbsent(known, any -> create(name));
  }

  private String create(String name) {
    Network network =
        Network.builder()
            .createNetworkCmdModifier(create -> create.withName(name).withLabels(owner.labels()))
            .build();
    resources.add(network, made -> engine.run("remove a network", made::close));
    engine.run("create a network", network::getId);
    return name;
  }

  /** Adds a running container to a network, until it has left as often as it has joined. */
  synchronized void join(String container, String known, List<String> aliases) {
    String network = name(known);
    List<String> guest = List.of(network, container);
    if (!guests.containsKey(guest)) {
      var connect =
          engine.docker().connectToNetworkCmd().withNetworkId(network).withContainerId(container);
      connect.withContainerNetwork(new ContainerNetwork().withAliases(aliases));
      engine.run("connect a container to the run's network", connect::exec);
    }
    guests.merge(guest, 1, Integer::sum);
  }

  synchronized void leave(String container, Reach reach) {
    List<String> guest = List.of(name(reach), container);
    if (guests.compute(guest, (key, joins) -> joins == null || joins == 1 ? null : joins - 1)
        == null) {
      disconnect(engine, name(reach), container);
    }
  }

  static void disconnect(DockerEngine engine, String network, String container) {
    var leave = engine.docker().disconnectFromNetworkCmd().withNetworkId(network).withForce(true);
    engine.runIfThere("disconnect a container", leave.withContainerId(container));
  }
}
