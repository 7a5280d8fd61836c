package dev.lastcall.engine.dependency;

import static org.awaitility.Awaitility.await;

import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.scenario.Artifact;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Reaches dependencies from where a target does, through a {@link Tunnel}. */
public final class Inside {
  private final Endpoint tunnel;

  Inside(Stage stage, Path folder) throws IOException {
    var artifact = new Artifact.Jar(jar(folder));
    TargetProcess process = stage.target(DependencyBench.target(artifact), false);
    process.start(
        new TargetProcess.Launch(
            List.of(),
            List.of(process.site().host(), Integer.toString(process.site().port())),
            Map.of(),
            Map.of(),
            OutputStream.nullOutputStream()));
    tunnel = process.endpoint();
    await()
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofSeconds(60))
        .ignoreExceptions()
        .untilAsserted(() -> open(new Endpoint("127.0.0.1", process.site().port())).close());
  }

  /** Throws {@link ConnectException} if the connection is refused. */
  public Socket open(Endpoint server) throws IOException {
    return open(tunnel, server);
  }

  /** Connects by a JDBC URL and nothing else. */
  public Connection connect(String jdbcUrl) throws SQLException {
    URI url = URI.create(jdbcUrl.substring("jdbc:".length()));
    var settings = new Properties();
    settings.setProperty("socketFactory", Sockets.class.getName());
    settings.setProperty("socketFactoryArg", tunnel.port() + ":" + url.getAuthority());
    settings.setProperty("socketTimeout", "20");
    return DriverManager.getConnection(jdbcUrl, settings);
  }

  private static Socket open(Endpoint tunnel, Endpoint server) throws IOException {
    var socket = new Socket(tunnel.host(), tunnel.port());
    socket.setSoTimeout(20_000);
    socket.setTcpNoDelay(true);
    var request = new DataOutputStream(socket.getOutputStream());
    request.writeUTF(server.host());
    request.writeInt(server.port());
    if (socket.getInputStream().read() != '+') {
      socket.close();
      throw new ConnectException("refused");
    }
    return socket;
  }

  private static Path jar(Path folder) throws IOException {
    var manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, Tunnel.class.getName());
    Path jar = folder.resolve("tunnel.jar");
    try (var out = new JarOutputStream(Files.newOutputStream(jar), manifest);
        InputStream code = Tunnel.class.getResourceAsStream("Tunnel.class")) {
      out.putNextEntry(new JarEntry(Tunnel.class.getName().replace('.', '/') + ".class"));
      code.transferTo(out);
    }
    return jar;
  }

  /** Gives the JDBC driver a socket that is already joined to the server. */
  public static final class Sockets extends javax.net.SocketFactory {
    private final String[] route;

    public Sockets(String route) {
      this.route = route.split(":", -1);
    }

    @Override
    public Socket createSocket() throws IOException {
      return open(
          new Endpoint("127.0.0.1", Integer.parseInt(route[0])),
          new Endpoint(route[1], Integer.parseInt(route[2])));
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
      return createSocket();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress local, int localPort)
        throws IOException {
      return createSocket();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
      return createSocket();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort)
        throws IOException {
      return createSocket();
    }
  }
}
