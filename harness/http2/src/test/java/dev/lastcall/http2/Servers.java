package dev.lastcall.http2;

import dev.lastcall.scenario.Submit.Protocol;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.alpn.server.ALPNServerConnectionFactory;
import org.eclipse.jetty.http2.server.HTTP2CServerConnectionFactory;
import org.eclipse.jetty.http2.server.HTTP2ServerConnectionFactory;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** Jetty's server on loopback, not yet started. */
final class Servers {
  private Servers() {}

  /**
   * It speaks only this protocol. Over TLS it refuses a host that its certificate does not name.
   */
  static Server of(Protocol protocol, SSLContext tls, int port) {
    var http = new HttpConfiguration();
    var ssl = new SslContextFactory.Server();
    ssl.setSslContext(tls);
    return switch (protocol) {
      case HTTP -> of(port, new HttpConnectionFactory(http));
      case H2C -> of(port, new HTTP2CServerConnectionFactory(http));
      case HTTPS ->
          of(port, new SslConnectionFactory(ssl, "http/1.1"), new HttpConnectionFactory(http));
      case H2 ->
          of(
              port,
              new SslConnectionFactory(ssl, "alpn"),
              new ALPNServerConnectionFactory("h2"),
              new HTTP2ServerConnectionFactory(http));
    };
  }

  static Server of(int port, ConnectionFactory... protocols) {
    Server server = new Server();
    var connector = new ServerConnector(server, 1, 1, protocols);
    connector.setHost("127.0.0.1");
    connector.setPort(port);
    server.addConnector(connector);
    return server;
  }

  static int port(Server server) {
    return ((ServerConnector) server.getConnectors()[0]).getLocalPort();
  }
}
