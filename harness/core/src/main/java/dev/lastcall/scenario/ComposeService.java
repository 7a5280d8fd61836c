package dev.lastcall.scenario;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One service of a Compose file, as far as Lastcall honors it. Its texts have no placeholders and
 * may hold secrets, so it is never saved or shown.
 *
 * @param names every name by which others call it, its own first
 * @param ports the TCP ports that the file gives it, by listing them or in others' settings
 * @param dependsOn what must hold of other services before it starts
 * @param database how to log in, if it is a server that can answer SQL
 */
public record ComposeService(
    String name,
    List<String> names,
    Source source,
    Program program,
    Allowance allowance,
    List<Mount> mounts,
    List<Integer> ports,
    Health health,
    Map<String, Condition> dependsOn,
    @Nullable Database database)
    implements Dependency, Editable<ComposeService> {

  /** Where its image comes from. */
  public sealed interface Source {}

  /** An image that the engine has or pulls. */
  public record Named(String image) implements Source {}

  /** An image that is built. The stage is null for the Dockerfile's last. */
  public record Built(
      Path context, Path dockerfile, Map<String, String> args, @Nullable String stage)
      implements Source {}

  /** How its first process starts and is stopped. What is null or empty is left to the image. */
  public record Program(
      @Nullable List<String> entrypoint,
      List<String> command,
      Map<String, String> env,
      @Nullable String user,
      @Nullable String workingDir,
      @Nullable String hostname,
      boolean init,
      @Nullable String stopSignal) {}

  /** Its limits. Sizes are in bytes. */
  public record Allowance(
      @Nullable Long memory,
      @Nullable Double cpus,
      @Nullable Long processes,
      @Nullable Long sharedMemory) {}

  /** Something at a path in its container. Nothing of this machine is ever mounted. */
  public sealed interface Mount {
    /** The path in the container. */
    String path();

    /** A copy of a file or a folder. */
    record Copy(String path, Path from, boolean readOnly) implements Mount {}

    /** A file with this content. */
    record Text(String path, String content) implements Mount {}

    /** A new volume. Those with the same name are one, within a run. */
    record Fresh(String path, @Nullable String volume) implements Mount {}

    /** A tmpfs, with its mount options. */
    record InMemory(String path, String options) implements Mount {}
  }

  /**
   * A health check. What is null or empty is left to the image.
   *
   * @param test as Docker spells it, starting with CMD, CMD-SHELL or NONE
   */
  public record Health(
      List<String> test,
      @Nullable Duration interval,
      @Nullable Duration timeout,
      @Nullable Duration startPeriod,
      @Nullable Long retries) {}

  /** The conditions of {@code depends_on}. */
  public enum Condition {
    /** It has been started. */
    STARTED,
    /** Its health check has passed. */
    HEALTHY,
    /** It has exited with code 0. */
    COMPLETED
  }

  /** A login. The product is "postgres", "mysql" or "mariadb". */
  public record Database(String product, int port, String name, String user, String password) {}

  @Override
  public String kind() {
    return "compose";
  }

  /** It is reached by its own names and ports. */
  @Override
  public List<String> placeholders() {
    return List.of();
  }

  @Override
  public @Nullable String sqlProduct() {
    return database == null ? null : database.product();
  }

  @Override
  public String toString() {
    return "the Compose service " + name;
  }
}
