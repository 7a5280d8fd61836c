package dev.lastcall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the command has of MySQL and MariaDB with no engine. */
class MysqlCommandIT {
  @TempDir Path folder;

  @Test
  void theProcessRuntimeSaysThatTheyNeedContainers() throws Exception {
    PuppetScenario.write(folder, "a", PuppetScenario.BRIEF + "\ndependencies: {db: mariadb}");
    Map<String, String> env = Map.of("LASTCALL_RUNTIME", "process");

    try (Launched command = new Launched(Launched.HOME, folder, env, "run", "a.yaml")) {
      assertThat(command.exits(3))
          .contains("dependencies.db, since mariadb runs only in a container");
    }
  }

  @Test
  void theDistributionHasNoDriverUnderTheGpl() throws Exception {
    assertThat(Launched.HOME.resolve("lib").toFile().list())
        .anyMatch(jar -> jar.startsWith("mariadb-java-client-"))
        .noneMatch(jar -> jar.startsWith("mysql-connector"));
  }
}
