package dev.lastcall.engine.runtime;

import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.utility.DockerImageName;

/**
 * A server that a {@link Stage} can lease. A runtime knows a product only through its spec. Specs
 * that are equal share warm servers. One that is listed as a service is shown by {@code doctor}.
 */
public interface ServerSpec {

  /** Names the setting {@code image.NAME}, and the process runtime's local program. */
  String name();

  /** The port that it listens on in its container. */
  int port();

  /** The image that the scenario chose, if it did. */
  @Nullable String image();

  /** The image for when neither the scenario nor the setting names one. */
  String defaultImage();

  /** Whether later stages get the server too, with the data that was left in it. */
  default boolean staysWarm() {
    return true;
  }

  /**
   * Its container, not yet started. The runtime adds the network, the published port and the
   * clean-up, and after the container's own wait strategy it waits until the server {@link
   * #answers}.
   *
   * @param password a random one, since a remote engine publishes the port to its network
   */
  GenericContainer<?> container(DockerImageName image, String password);

  /** Whether its container is ready for use. Throws if it never will be. */
  default boolean answers(Lease server) {
    return server.listens();
  }

  /** Whether a warm container can serve another stage. It may first undo what the last one did. */
  default boolean reclaim(Lease server) {
    return answers(server);
  }

  /** The specs that are listed as services. */
  static Stream<ServerSpec> listed() {
    return ServiceLoader.load(ServerSpec.class, ServerSpec.class.getClassLoader()).stream()
        .map(ServiceLoader.Provider::get);
  }

  /** A server that stands for others, on ports of its own. Those behind a proxy reach it too. */
  interface Forwarder extends ServerSpec {}

  /** The forwarder that injects faults. */
  interface Proxy extends Forwarder {

    /** A container that passes the upstream's port on to it, for a server behind a proxy. */
    GenericContainer<?> relay(DockerImageName image, Endpoint upstream);
  }
}
