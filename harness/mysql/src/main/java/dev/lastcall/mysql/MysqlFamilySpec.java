package dev.lastcall.mysql;

import dev.lastcall.engine.dependency.sql.DatabaseProduct;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.ServerSpec;
import dev.lastcall.scenario.SetupException;
import java.sql.Connection;
import java.sql.SQLException;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.JdbcDatabaseContainer;

/** A MySQL or MariaDB server that does not wait for its disk. */
interface MysqlFamilySpec extends ServerSpec {
  @Override
  default int port() {
    return 3306;
  }

  default GenericContainer<?> configured(JdbcDatabaseContainer<?> container, String password) {
    container
        .withUsername(ServerBaseline.ROOT)
        .withPassword(password)
        .withDatabaseName(FreshDatabase.NAME);
    container.setCommand(
        "--skip-log-bin",
        "--skip-innodb-doublewrite",
        "--innodb-flush-log-at-trx-commit=0",
        "--max-connections=300",
        "--max-allowed-packet=256M",
        // With no host cache, connections that a fault breaks cannot get the proxy blocked.
        "--skip-name-resolve");
    return container;
  }

  /** The official image's first, temporary server does not listen on TCP, so it never counts. */
  @Override
  default boolean answers(Lease server) {
    try (Connection connection =
        ServerBaseline.connect(server, ServerBaseline.ROOT, DatabaseProduct.Use.WATCH)) {
      return !connection.isClosed();
    } catch (SQLException e) {
      if ("28000".equals(e.getSQLState())) {
        throw new SetupException(name() + " refuses the harness: " + e.getMessage(), e);
      }
      return false;
    }
  }

  @Override
  default boolean reclaim(Lease server) {
    return ServerBaseline.reset(server);
  }
}
