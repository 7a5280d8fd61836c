package dev.lastcall.runtime.container;

import com.github.dockerjava.api.command.CreateContainerCmd;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.SetupException;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.core.CreateContainerCmdModifier;
import org.testcontainers.utility.DockerImageName;
import org.testcontainers.utility.ImageNameSubstitutor;
import org.testcontainers.utility.ResourceReaper;

/** Testcontainers' reaper, which is on or off as the user has it. */
public final class Ryuk implements CreateContainerCmdModifier {
  static final boolean ON = !Boolean.parseBoolean(System.getenv("TESTCONTAINERS_RYUK_DISABLED"));

  /** Ryuk removes whatever any caller names, so a local one is not published to the network. */
  @Override
  public CreateContainerCmd modify(CreateContainerCmd create) {
    if (isRyuk(String.valueOf(create.getImage()))) {
      String host = DockerClientFactory.instance().dockerHostIpAddress();
      if (EngineDiscovery.isThisMachine(host)) {
        ManagedContainer.publishOn(host.matches("[\\d.]+") ? host : DockerEngine.LOOPBACK, create);
      }
    }
    return create;
  }

  /** Connects Testcontainers, which starts Ryuk or else adds a shutdown hook. */
  static void start(DockerEngine engine) {
    if (!ON) {
      replaceShutdownHook();
    }
    String purpose =
        ON ? "start Ryuk, which TESTCONTAINERS_RYUK_DISABLED=true turns off" : "connect";
    if (ON
        && !Images.mayPull()
        && engine.get(purpose, engine.docker().listImagesCmd()).stream()
            .flatMap(image -> Stream.ofNullable(image.getRepoTags()).flatMap(Stream::of))
            .noneMatch(Ryuk::isRyuk)) {
      throw new SetupException(
          "Cannot " + purpose + ": its image is missing, and LASTCALL_PULL is never.");
    }
    engine.call(purpose, Images.PULL, DockerClientFactory.instance()::client);
  }

  /**
   * A map for a container's labels, to which Testcontainers will add its own. Without Ryuk, it
   * drops the one by which the shutdown hook would remove the container while a run is being saved.
   */
  static Map<String, String> labels() {
    return new HashMap<>() {
      @Override
      public void putAll(Map<? extends String, ? extends String> more) {
        super.putAll(more);
        if (!ON) {
          remove(DockerClientFactory.TESTCONTAINERS_SESSION_ID_LABEL);
        }
      }
    };
  }

  private static boolean isRyuk(String image) {
    DockerImageName ryuk = DockerImageName.parse("testcontainers/ryuk:0");
    return image.contains(ImageNameSubstitutor.instance().apply(ryuk).getUnversionedPart());
  }

  /**
   * The hook waits for ever on a silent engine, and prints a stack trace if another JVM is pruning.
   * This one does the same work for the user's own containers, quietly and within a limit.
   */
  @SuppressWarnings("deprecation")
  private static void replaceShutdownHook() {
    ResourceReaper reaper = ResourceReaper.instance();
    try {
      Field hookIsSet = ResourceReaper.class.getDeclaredField("hookIsSet");
      hookIsSet.setAccessible(true);
      if (((AtomicBoolean) hookIsSet.get(reaper)).compareAndSet(false, true)) {
        Runnable hook =
            () -> Waiting.succeeds("sweep", DockerEngine.SILENCE, reaper::performCleanup);
        Runtime.getRuntime().addShutdownHook(new Thread(hook, "lastcall-testcontainers"));
      }
    } catch (ReflectiveOperationException e) {
      // A later Testcontainers keeps its own hook.
    }
  }
}
