package dev.lastcall.runtime.container;

import com.github.dockerjava.api.DockerClient;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.URI;
import java.util.Properties;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.dockerclient.DockerClientProviderStrategy;
import org.testcontainers.dockerclient.EnvironmentAndSystemPropertyClientProviderStrategy;
import org.testcontainers.dockerclient.TransportConfig;
import org.testcontainers.utility.TestcontainersConfiguration;

/**
 * Finds the engine through Testcontainers, whose search alone would pass over a DOCKER_HOST that
 * does not answer, ignore Docker's context, and keep its reasons to its log.
 */
@SuppressWarnings("deprecation") // The one strategy that resolves the variables and the context.
final class EngineDiscovery {
  private static final String HOST = "docker.host";

  /** Starts nothing, not even Ryuk. If an engine is named, no other is tried. */
  static DockerEngine find() {
    return Waiting.within(
            DockerEngine.SILENCE.multipliedBy(2),
            Waiting.inBackground("connect", EngineDiscovery::search))
        .orElseThrow(() -> new SetupException("the Docker engine does not answer."));
  }

  private static DockerEngine search() {
    TestcontainersConfiguration config = TestcontainersConfiguration.getInstance();
    String named = config.getUserProperty("tc.host", config.getEnvVarOrUserProperty(HOST, ""));
    Properties settings = config.getUserProperties();
    String host = named;
    String failure = "";
    try {
      TransportConfig first =
          new EnvironmentAndSystemPropertyClientProviderStrategy().getTransportConfig();
      host = named.isBlank() ? first.getDockerHost().toString() : named;
      client(URI.create(host), first).infoCmd().exec();
    } catch (RuntimeException e) {
      failure = explain(host, DockerEngine.reason(e), !named.isBlank());
      if (!named.isBlank()) {
        throw new SetupException(failure, e);
      }
    }
    // For this search only, the context's engine comes before the one that was used last time.
    boolean pinned = failure.isEmpty() && settings.putIfAbsent(HOST, host) == null;
    try {
      DockerClientFactory factory = DockerClientFactory.instance();
      TransportConfig found = factory.getTransportConfig();
      String address = factory.dockerHostIpAddress();
      return new DockerEngine(
          found.getDockerHost().toString(),
          isThisMachine(address) ? DockerEngine.LOOPBACK : address,
          client(found.getDockerHost(), found),
          DockerEngine.SILENCE);
    } catch (RuntimeException e) {
      throw new SetupException(failure.isEmpty() ? DockerEngine.reason(e) : failure, e);
    } finally {
      if (pinned) {
        settings.remove(HOST);
      }
    }
  }

  static DockerClient client(URI host, TransportConfig secured) {
    return DockerClientProviderStrategy.getClientForConfig(
        TransportConfig.builder().dockerHost(host).sslConfig(secured.getSslConfig()).build());
  }

  static boolean isThisMachine(String host) {
    try {
      InetAddress address = InetAddress.getByName(host);
      return address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null;
    } catch (IOException e) {
      return false;
    }
  }

  private static String explain(String host, String reason, boolean named) {
    return reason.contains("is too old")
        ? ("Testcontainers %s is too old for the engine at %s (%s). Set testcontainers.version to"
                + " 1.21.4 or later in your build.")
            .formatted(DockerClientFactory.TESTCONTAINERS_VERSION, host, reason)
        : "no Docker engine answers at %s (%s). Start Docker, or %s DOCKER_HOST."
            .formatted(host, reason, named ? "correct or unset" : "set");
  }
}
