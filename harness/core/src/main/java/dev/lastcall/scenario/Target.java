package dev.lastcall.scenario;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The service under test.
 *
 * @param port the port it listens on, or null to let the runtime choose {@code ${port}}
 * @param java the Java release that runs a jar, or null for the harness's own
 * @param memory the container's memory limit in bytes
 * @param startup how long it may take to become ready
 */
public record Target(
    Artifact artifact,
    List<String> args,
    Map<String, String> env,
    @Nullable Integer port,
    Ready ready,
    @Nullable Integer java,
    @Nullable Long memory,
    @Nullable Double cpus,
    boolean probe,
    Duration startup) {

  public static final Duration DEFAULT_STARTUP = Duration.ofSeconds(60);

  public Target {
    args = List.copyOf(args);
    env = Collections.unmodifiableMap(new LinkedHashMap<>(env));
  }

  /**
   * How to ask whether the target is ready.
   *
   * @param path answers 2xx when ready; if null, any HTTP reply counts
   * @param port a fixed port for readiness; if null, {@code ${ready-port}} where the target's
   *     settings use it, else the main port
   */
  public record Ready(@Nullable String path, @Nullable Integer port) {}

  /** This target with one more environment variable. */
  public Target withEnv(String name, String value) {
    Map<String, String> more = new LinkedHashMap<>(env);
    more.put(name, value);
    return new Target(artifact, args, more, port, ready, java, memory, cpus, probe, startup);
  }
}
