package dev.lastcall.runtime.container;

import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Stage;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.ds.PGSimpleDataSource;

/** Whether a server is up. A published port accepts connections long before that. */
final class Readiness {
  private static final int PATIENCE_MILLIS = 2000;

  private Readiness() {}

  static boolean http(Endpoint server, String path) {
    try {
      HttpURLConnection call =
          (HttpURLConnection)
              URI.create(server.url() + path).toURL().openConnection(Proxy.NO_PROXY);
      call.setConnectTimeout(PATIENCE_MILLIS);
      call.setReadTimeout(PATIENCE_MILLIS);
      call.setInstanceFollowRedirects(false);
      try {
        return call.getResponseCode() == HttpURLConnection.HTTP_OK;
      } finally {
        call.disconnect();
      }
    } catch (IOException e) {
      return false;
    }
  }

  /** The official image's first, temporary server does not listen on TCP, so it never counts. */
  static boolean postgres(Endpoint server, String password) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(
        "jdbc:postgresql://"
            + server.host()
            + ":"
            + server.port()
            + "/"
            + Stage.POSTGRES_USER
            + "?sslmode=disable&connectTimeout=5&socketTimeout=5");
    try (Connection connection = source.getConnection(Stage.POSTGRES_USER, password)) {
      return !connection.isClosed();
    } catch (SQLException e) {
      return false;
    }
  }

  /** The port forwarder closes a connection at once if nothing listens behind it. */
  static boolean holdsConnection(Endpoint server) {
    try (Socket socket = new Socket(Proxy.NO_PROXY)) {
      socket.connect(new InetSocketAddress(server.host(), server.port()), PATIENCE_MILLIS);
      socket.setSoTimeout(500);
      try {
        return socket.getInputStream().read() >= 0;
      } catch (SocketTimeoutException e) {
        return true;
      }
    } catch (IOException e) {
      return false;
    }
  }
}
