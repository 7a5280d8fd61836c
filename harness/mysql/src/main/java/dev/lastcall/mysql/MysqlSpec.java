package dev.lastcall.mysql;

import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.mysql.MySQLContainer;
import org.testcontainers.utility.DockerImageName;

/** A MySQL server. */
public record MysqlSpec(@Nullable String image) implements MysqlFamilySpec {
  public MysqlSpec() {
    this(null);
  }

  @Override
  public String name() {
    return "mysql";
  }

  @Override
  public String defaultImage() {
    return "mysql:8.4";
  }

  @Override
  public GenericContainer<?> container(DockerImageName image, String password) {
    return configured(
        new MySQLContainer(image.asCompatibleSubstituteFor(name())) {
          // The module's wait needs MySQL's own driver.
          @Override
          protected void waitUntilContainerStarted() {}
        },
        password);
  }
}
