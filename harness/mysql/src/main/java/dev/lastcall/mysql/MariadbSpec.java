package dev.lastcall.mysql;

import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.mariadb.MariaDBContainer;
import org.testcontainers.utility.DockerImageName;

/** A MariaDB server. */
public record MariadbSpec(@Nullable String image) implements MysqlFamilySpec {
  public MariadbSpec() {
    this(null);
  }

  @Override
  public String name() {
    return "mariadb";
  }

  @Override
  public String defaultImage() {
    return "mariadb:11.4";
  }

  @Override
  public GenericContainer<?> container(DockerImageName image, String password) {
    return configured(
        new MariaDBContainer(image.asCompatibleSubstituteFor(name())) {
          // The module's wait goes on for minutes after the server has exited.
          @Override
          protected void waitUntilContainerStarted() {}
        },
        password);
  }
}
