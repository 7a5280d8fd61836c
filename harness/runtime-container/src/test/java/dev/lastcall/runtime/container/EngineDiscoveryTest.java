package dev.lastcall.runtime.container;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Testcontainers keeps what it found for good, so each case has a JVM of its own. */
class EngineDiscoveryTest {
  @TempDir Path home;
  private FakeEngine engine;
  private final Map<String, String> env = new HashMap<>();

  @BeforeEach
  void startEngine() throws IOException {
    engine = new FakeEngine();
    env.put("DOCKER_HOST", engine.host());
  }

  @AfterEach
  void stopEngine() {
    engine.close();
  }

  @Test
  void aNamedEngineThatIsMissingIsNotReplaced() throws IOException {
    String host = "unix://" + home.resolve("absent.sock");
    env.put("DOCKER_HOST", host);

    assertThat(run("open")).startsWith("no Docker engine answers at " + host);
  }

  @Test
  void theContextComesBeforeWhatTestcontainersUsedLast() throws Exception {
    String last =
        "docker.client.strategy=org.testcontainers.dockerclient.UnixSocketClientProviderStrategy\n";
    Path settings = Files.writeString(home.resolve(".testcontainers.properties"), last);
    String id =
        HexFormat.of()
            .formatHex(MessageDigest.getInstance("SHA-256").digest("colima".getBytes(UTF_8)));
    Files.writeString(
        Files.createDirectories(home.resolve(".docker/contexts/meta/" + id)).resolve("meta.json"),
        "{\"Name\":\"colima\",\"Endpoints\":{\"docker\":{\"Host\":\"" + engine.host() + "\"}}}");
    Files.writeString(home.resolve(".docker/config.json"), "{\"currentContext\":\"colima\"}");
    env.clear();

    assertThat(run("open")).isEqualTo("opened " + engine.host());
    assertThat(settings).hasContent(last);
  }

  @Test
  void aTestcontainersThatIsTooOldIsToldWhichVersionToSet() throws IOException {
    engine.refusal = "client version 1.32 is too old. Minimum supported API version is 1.44";

    assertThat(run("open")).contains("Set testcontainers.version to 1.21.4 or later");
  }

  @Test
  void aRemoteEngineIsAnnounced() throws IOException {
    // An address for documentation, which nothing here connects to.
    env.put("TESTCONTAINERS_HOST_OVERRIDE", "203.0.113.7");

    assertThat(run("open"))
        .startsWith("Lastcall: The engine is at 203.0.113.7, so ports cannot be on loopback.");
  }

  @Test
  void aPullIsAnnouncedMirroredAndRetried() throws IOException {
    env.put("TESTCONTAINERS_RYUK_DISABLED", "true");
    env.put("TESTCONTAINERS_HUB_IMAGE_NAME_PREFIX", "mirror/");

    assertThat(run("pull")).startsWith("Lastcall: Pulling shop:1\n").endsWith("sha256:pulled");
    assertThat(engine.requests)
        .filteredOn(each -> each.startsWith("/images/create"))
        .hasSize(2)
        .allMatch(each -> each.contains("mirror/shop"));
  }

  @Test
  void ryukIsOnByDefaultAndPublishedOnLoopback() throws IOException {
    engine.hasImages = true;

    assertThat(run("ryuk")).contains("TESTCONTAINERS_RYUK_DISABLED=true turns off: no room");
    assertThat(engine.requests)
        .filteredOn(each -> each.startsWith("/containers/create"))
        .singleElement()
        .asString()
        .contains("testcontainers/ryuk", "\"HostIp\":\"127.0.0.1\"");
  }

  @Test
  void ryukIsNotPulledIfNothingMayBe() throws IOException {
    env.put("LASTCALL_PULL", "never");

    assertThat(run("ryuk")).contains("TESTCONTAINERS_RYUK_DISABLED", "LASTCALL_PULL is never");
    assertThat(engine.requests).noneMatch(each -> each.startsWith("/images/create"));
  }

  private String run(String action) throws IOException {
    ProcessBuilder jvm =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-Duser.home=" + home,
            "-cp",
            System.getProperty("java.class.path"),
            getClass().getName(),
            action);
    jvm.environment()
        .keySet()
        .removeIf(name -> name.matches("(DOCKER|TESTCONTAINERS|LASTCALL)_.*|JAVA_TOOL_OPTIONS"));
    jvm.environment().putAll(env);
    return new String(jvm.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8)
        .strip();
  }

  public static void main(String[] args) {
    try {
      DockerEngine engine = ContainerProvider.engine();
      switch (args[0]) {
        case "pull" -> System.out.println(Images.obtain(engine, "shop:1").getId());
        case "ryuk" -> Ryuk.start(engine);
        default -> {
          new ContainerProvider().open().close();
          System.out.println("opened " + engine.host());
        }
      }
    } catch (SetupException e) {
      System.out.println(e.getMessage());
    }
  }
}
