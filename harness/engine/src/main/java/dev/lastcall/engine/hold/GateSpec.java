package dev.lastcall.engine.hold;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.runtime.JavaImages;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.ServerSpec;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.WaitAllStrategy;
import org.testcontainers.images.builder.Transferable;
import org.testcontainers.utility.DockerImageName;

/** The gate, which is a small jar that runs on any Java image. */
public record GateSpec() implements ServerSpec.Forwarder {
  private static final String JAR = "lastcall-gate.jar";

  public static byte[] jar() {
    try (InputStream jar = GateSpec.class.getResourceAsStream(JAR)) {
      return requireNonNull(jar, JAR).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The words that start it from that file, to take orders at a host and a port. */
  public static List<String> command(String java, String file, String host, int port) {
    return List.of(
        java,
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",
        "-Xmx256m",
        "-jar",
        file,
        host,
        Integer.toString(port));
  }

  @Override
  public String name() {
    return "gate";
  }

  @Override
  public int port() {
    return 8475;
  }

  @Override
  public @Nullable String image() {
    return null;
  }

  @Override
  public String defaultImage() {
    return JavaImages.usual();
  }

  @Override
  public GenericContainer<?> container(DockerImageName image, String password) {
    return new GenericContainer<>(image)
        .withCopyToContainer(Transferable.of(jar()), "/" + JAR)
        .withCommand(command("java", "/" + JAR, "0.0.0.0", port()).toArray(String[]::new))
        .waitingFor(new WaitAllStrategy());
  }

  @Override
  public boolean answers(Lease server) {
    return server.address().outside().answers("/health");
  }
}
