package dev.lastcall.engine.dependency.postgres;

import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.ServerSpec;
import dev.lastcall.scenario.SetupException;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.WaitAllStrategy;
import org.testcontainers.postgresql.PostgreSQLContainer;
import org.testcontainers.utility.DockerImageName;

/** A PostgreSQL server that does not wait for its disk. */
public record PostgresSpec(@Nullable String image) implements ServerSpec {

  /** The superuser, and the name of the first database. */
  public static final String USER = "postgres";

  public PostgresSpec() {
    this(null);
  }

  @Override
  public String name() {
    return "postgres";
  }

  @Override
  public int port() {
    return 5432;
  }

  @Override
  public String defaultImage() {
    return "postgres:17-alpine";
  }

  @Override
  public GenericContainer<?> container(DockerImageName image, String password) {
    return new PostgreSQLContainer(image.asCompatibleSubstituteFor("postgres"))
        .withUsername(USER)
        .withDatabaseName(USER)
        .withPassword(password)
        .withEnv("POSTGRES_INITDB_ARGS", "--no-sync")
        .withCommand("postgres -c fsync=off -c full_page_writes=off -c max_connections=300")
        // The module waits for two log lines, and an image that holds its data writes only one.
        .waitingFor(new WaitAllStrategy());
  }

  @Override
  public boolean reclaim(Lease server) {
    return PostgresReset.reclaim(server);
  }

  /** The official image's first, temporary server does not listen on TCP, so it never counts. */
  @Override
  public boolean answers(Lease server) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(
        "jdbc:postgresql://%s/%s?sslmode=disable&connectTimeout=5&socketTimeout=5"
            .formatted(server.address().outside().authority(), USER));
    try (Connection connection = source.getConnection(USER, server.password())) {
      return !connection.isClosed();
    } catch (SQLException e) {
      // No connection, or a server that is starting, stopping or short of something.
      if (e.getSQLState() == null || e.getSQLState().matches("(08|53|57).*")) {
        return false;
      }
      String advice =
          String.valueOf(e.getMessage()).contains("TimeZone")
              ? ". The driver sends this JVM's zone: start it with -Duser.timezone=UTC."
              : "";
      throw new SetupException("PostgreSQL refuses the harness: " + e.getMessage() + advice, e);
    }
  }
}
