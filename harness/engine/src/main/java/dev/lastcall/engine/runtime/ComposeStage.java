package dev.lastcall.engine.runtime;

import dev.lastcall.scenario.ComposeService;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Starts Compose services, and proxies, on networks that no other run shares. A network is known by
 * any text, and is made on first use. A container reaches only those that share one with it.
 */
public interface ComposeStage {
  /** The network of the target, and of the servers that are leased as {@link Reach#DIRECT}. */
  String OPEN = Reach.DIRECT.name();

  /** The network of the servers that are leased as {@link Reach#BEHIND_PROXY}. */
  String HIDDEN = Reach.BEHIND_PROXY.name();

  /** The TCP ports that a service's image exposes. This may pull or build it. */
  Set<Integer> exposedPorts(ComposeService service);

  /** Starts a service under these names, and does not wait for it. */
  Container start(ComposeService service, String network, List<String> names);

  /** A ready proxy, which has these names on these networks. */
  Lease proxy(ServerSpec.Proxy spec, Map<String, List<String>> namesByNetwork);

  /** A name on the open network that no relay has, so that a relay can call the service by it. */
  static String openName(ComposeService service) {
    return service.name() + "-lastcall-open";
  }

  /** Every name that a service has on the open network. */
  static List<String> openNames(ComposeService service) {
    return Stream.concat(service.names().stream(), Stream.of(openName(service))).toList();
  }

  /** A service that has been started. */
  interface Container {
    /** Completes with the exit code, once the output is in. */
    CompletableFuture<Integer> exit();

    /** The ports that others can reach, or empty if the image cannot tell. */
    Optional<Set<Integer>> listeningPorts();

    Optional<HealthCheck> healthCheck();

    /** The command's exit code, or empty if time ran out. */
    OptionalInt exec(List<String> command, Duration limit, OutputStream output);

    /** Where the harness reaches a database's port. No other is published. */
    Endpoint published(int port);

    /** The end of its output. */
    String output();
  }
}
