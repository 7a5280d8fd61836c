package dev.lastcall.runtime.container;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.dockerjava.api.DockerClient;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.dockerclient.DockerClientProviderStrategy;
import org.testcontainers.dockerclient.TransportConfig;
import org.testcontainers.utility.TestcontainersConfiguration;

/**
 * Finds the engine where Testcontainers would. Its own search is not used: it passes over a
 * DOCKER_HOST that does not answer, logs errors, and waits when there is no engine.
 */
final class Discovery {
  private static final Set<String> LOCAL = Set.of("127.0.0.1", "localhost", "[::1]");
  private static final Duration LOADING = Duration.ofSeconds(60);

  private Discovery() {}

  /** The first engine that answers. If one is named, no other is tried. */
  static Engine find() {
    TestcontainersConfiguration config = TestcontainersConfiguration.getInstance();
    Optional<String> named =
        Stream.of(
                config.getEnvVarOrUserProperty("docker.host", ""),
                config.getUserProperty("tc.host", ""))
            .filter(host -> !host.isBlank())
            .findFirst();
    if (named.isPresent()) {
      return connect(named.get());
    }
    List<String> failures = new ArrayList<>();
    for (String host : usualHosts()) {
      try {
        return connect(host);
      } catch (SetupException e) {
        failures.add(e.getMessage());
      }
    }
    throw new SetupException(
        failures.isEmpty()
            ? "no Docker socket was found. Start Docker, or set DOCKER_HOST."
            : String.join(" ", failures));
  }

  static Engine connect(String host) {
    URI uri = local(host);
    try {
      if (!"npipe".equals(uri.getScheme())) {
        bounded(Engine.SILENCE, () -> knock(uri));
      }
      return new Engine(host, bounded(LOADING, () -> client(uri)), Engine.SILENCE);
    } catch (RuntimeException e) {
      throw new SetupException(
          "no Docker engine answers at " + host + " (" + Engine.reason(e) + ").", e);
    }
  }

  private static <T> T bounded(Duration limit, Callable<T> call) {
    return Waiting.within(limit, Waiting.inBackground("connect", call))
        .orElseThrow(() -> new SetupException("no reply in " + Words.time(limit)));
  }

  /**
   * Tells a dead socket from a live one before the client, which takes seconds on a busy machine.
   */
  private static int knock(URI host) throws IOException {
    SocketAddress address =
        "unix".equals(host.getScheme())
            ? UnixDomainSocketAddress.of(host.getPath())
            : new InetSocketAddress(host.getHost(), host.getPort());
    try (SocketChannel engine = SocketChannel.open(address)) {
      engine.write(UTF_8.encode("GET /_ping HTTP/1.1\r\nHost: docker\r\n\r\n"));
      return engine.read(ByteBuffer.allocate(256));
    }
  }

  static DockerClient client(URI host) {
    boolean tls = "tcp".equals(host.getScheme()) && "1".equals(System.getenv("DOCKER_TLS_VERIFY"));
    DockerClient client =
        DockerClientProviderStrategy.getClientForConfig(
            TransportConfig.builder()
                .dockerHost(host)
                .sslConfig(
                    tls ? DockerClientFactory.instance().getTransportConfig().getSslConfig() : null)
                .build());
    client.pingCmd().exec();
    return client;
  }

  private static URI local(String host) {
    if (host.startsWith("unix://")) {
      Path socket = Path.of(host.substring("unix://".length()));
      if (!Files.exists(socket)) {
        throw new SetupException("DOCKER_HOST names " + host + ", which does not exist.");
      }
      return URI.create("unix://" + socket.toUri().getRawPath());
    }
    Matcher tcp = Pattern.compile("tcp://(.*):\\d+/?").matcher(host);
    if (host.matches("npipe://[\\w/.-]+") || (tcp.matches() && LOCAL.contains(tcp.group(1)))) {
      return URI.create(host);
    }
    throw new SetupException(
        "DOCKER_HOST names "
            + host
            + ". Lastcall publishes ports on loopback only, so it needs an engine on this machine:"
            + " unix://PATH or tcp://127.0.0.1:PORT.");
  }

  private static List<String> usualHosts() {
    if (System.getProperty("os.name").startsWith("Windows")) {
      return List.of("npipe:////./pipe/docker_engine");
    }
    String home = System.getProperty("user.home");
    return Stream.of(
            "/var/run",
            System.getenv("XDG_RUNTIME_DIR"),
            home + "/.docker/run",
            home + "/.docker/desktop")
        .filter(Objects::nonNull)
        .map(folder -> Path.of(folder, "docker.sock"))
        .filter(Files::exists)
        .map(socket -> "unix://" + socket)
        .toList();
  }
}
