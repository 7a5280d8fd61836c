package dev.lastcall.runtime.container;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EngineDiscoveryTest {
  @Test
  void aNamedSocketThatIsMissingIsNotReplaced(@TempDir Path folder) throws Exception {
    String host = "unix://" + folder.resolve("absent.sock");
    ProcessBuilder jvm =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            getClass().getName());
    jvm.environment().put("DOCKER_HOST", host);

    assertThat(jvm.start().getInputStream())
        .asString(UTF_8)
        .startsWith("no Docker engine answers at " + host);
  }

  public static void main(String[] args) {
    System.out.println(new ContainerProvider().unavailable().orElse("an engine was found"));
  }
}
