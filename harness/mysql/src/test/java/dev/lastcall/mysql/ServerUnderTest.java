package dev.lastcall.mysql;

import dev.lastcall.engine.dependency.Dependencies;
import dev.lastcall.engine.dependency.DependencyBench;
import dev.lastcall.engine.dependency.FilesAndQueries;
import dev.lastcall.engine.dependency.sql.DatabaseProduct.Use;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.Dependency;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;

/** One product on a bench, with short ways to use it as the target and as the harness. */
record ServerUnderTest(String kind, DependencyBench bench, ServiceRuntime runtime) {

  Dependency dependency(Path... init) {
    if (kind.equals("mysql")) {
      return new MysqlKind.Mysql(List.of(init), null);
    }
    return new MariadbKind.Mariadb(List.of(init), null);
  }

  Connection asHarness() {
    return bench.database().connect(Use.SCRIPT);
  }

  void execute(String sql) throws SQLException {
    try (Connection connection = asHarness()) {
      connection.createStatement().execute(sql);
    }
  }

  String ask(String query) throws SQLException {
    try (Connection connection = asHarness()) {
      return FilesAndQueries.ask(connection, query);
    }
  }

  /** The driver that the product's users have. */
  Driver driver() throws SQLException {
    return kind.equals("mysql") ? new com.mysql.cj.jdbc.Driver() : new org.mariadb.jdbc.Driver();
  }

  Connection asTarget(Dependencies run) throws SQLException, IOException {
    return asTarget(driver(), run.value("it.jdbc-url"));
  }

  /** Only the URL's address is changed, to a port that leads to where a target is. */
  Connection asTarget(Driver driver, String url) throws SQLException, IOException {
    try (var entrance = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Socket server = bench.openAsTarget();
      server.setSoTimeout(0);
      var unused =
          Waiting.inBackground(
              "up",
              () -> {
                Socket client = entrance.accept();
                var unusedToo = Waiting.inBackground("down", () -> pass(server, client));
                return pass(client, server);
              });
      String local = "//127.0.0.1:" + entrance.getLocalPort();
      return driver.connect(url.replaceFirst("//[^/]+", local), new Properties());
    }
  }

  private static long pass(Socket from, Socket to) throws IOException {
    try (to) {
      return from.getInputStream().transferTo(to.getOutputStream());
    }
  }
}
