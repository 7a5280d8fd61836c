package dev.lastcall.scenario;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The service under test.
 *
 * @param java null for the release that its classes were compiled for
 * @param memory in bytes
 * @param replicas null for one, or in a rollout for as many as a manifest says
 */
public record Target(
    @FileKey(value = "What is started.", inline = true) Artifact artifact,
    @FileKey(
            value = "Replaces an image's entrypoint, and drops its CMD.",
            as = KeyType.WORD,
            or = "")
        List<String> entrypoint,
    @FileKey(value = "Arguments.", as = KeyType.WORD, or = "") List<String> args,
    @FileKey("Environment variables.") Map<String, String> env,
    @FileKey(
            value = "The port that it listens on, if that is not ${port}.",
            as = KeyType.TARGET_PORT)
        @Nullable Integer port,
    @FileKey(
            value = "A path that answers 2xx when it is ready, tcp or grpc. Default: any reply.",
            or = "")
        Ready ready,
    @FileKey(value = "The Java release that runs a jar or a distribution.", as = KeyType.RELEASE)
        @Nullable Integer java,
    @FileKey(value = "The container's memory limit, such as 256MB.", as = KeyType.MEMORY)
        @Nullable Long memory,
    @FileKey(value = "The container's CPU limit, such as 0.5 or 500m.", as = KeyType.CPUS)
        @Nullable Double cpus,
    @FileKey(value = "Whether to watch its pools with the Java agent.", or = "true") boolean probe,
    @FileKey(value = "How long it may take to become ready.", as = KeyType.LENGTH, or = "60s")
        Duration startup,
    @FileKey(value = "How many run side by side. Default: 1.", as = KeyType.COUNT)
        @Nullable Integer replicas)
    implements Editable<Target> {

  public Target {
    entrypoint = List.copyOf(entrypoint);
    args = List.copyOf(args);
    env = Collections.unmodifiableMap(new LinkedHashMap<>(env));
  }

  /**
   * How to tell that the target is ready. All that is stated must hold.
   *
   * @param port if null, {@code ${ready-port}} where the target uses it, else the main port
   */
  public record Ready(
      @FileKey(
              value = "Answers 2xx when the target is ready.",
              as = KeyType.FIXED_PATH,
              shorthand = true)
          @Nullable String path,
      @FileKey(
              value = "A fixed second port. For a free one, use ${ready-port}.",
              as = KeyType.TARGET_PORT)
          @Nullable Integer port,
      @FileKey("Request headers.") Map<String, String> headers,
      @FileKey(value = "Ask over TLS, without verifying the certificate.", or = "false")
          boolean https,
      @FileKey(
              value = "Follow a redirect within the target, and count any other 3xx as ready.",
              or = "false")
          boolean redirects,
      @FileKey(value = "Wait only until the port takes a connection.", or = "false") boolean tcp,
      @FileKey(value = "Text in a line that the target logs when it is ready.", as = KeyType.LINE)
          @Nullable String log,
      @FileKey(value = "Wait until its gRPC health service says SERVING.", or = "false")
          boolean grpc,
      @FileKey(
              "The service that the gRPC health service is asked about. Default: the whole server.")
          @Nullable String service)
      implements Editable<Ready> {
    public Ready {
      headers = Collections.unmodifiableMap(new TreeMap<>(headers));
    }

    /** A plain request, which needs 2xx. */
    public Ready(@Nullable String path, @Nullable Integer port) {
      this(path, port, Map.of(), false, false, false, null, false, null);
    }

    /** Whether it names a path, a port's opening, a log line or gRPC. If not, any reply counts. */
    public boolean isStated() {
      return path != null || tcp || log != null || grpc;
    }

    /** Whether a request is sent. */
    public boolean usesHttp() {
      return path != null || !isStated();
    }
  }

  /** This artifact, with every default. */
  public static Target of(Artifact artifact) {
    return Records.blank(Target.class).with(Target::artifact, artifact);
  }

  /** The words before the arguments: a local command's, or what replaces an image's entrypoint. */
  public List<String> command() {
    return artifact instanceof Artifact.Command command ? command.words() : entrypoint;
  }

  /** Whether it brings a file system and a way to start of its own. */
  public boolean isImage() {
    return artifact instanceof Artifact.Image
        || artifact instanceof Artifact.Dockerfile
        || artifact instanceof Artifact.Compose;
  }

  /**
   * What its Compose files say, if it is a service of theirs.
   *
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag") // Error Prone does not know Javadoc's @hidden.
  public Optional<ComposeProject> compose() {
    return Optional.ofNullable(
        artifact instanceof Artifact.Compose compose ? compose.project() : null);
  }

  /** Its grace if the scenario states none. */
  public Duration usualGrace() {
    return compose().map(ComposeProject::grace).orElse(Stop.DEFAULT_GRACE);
  }

  /** Whether Lastcall chooses the JVM that runs it. */
  public boolean isJavaApp() {
    return artifact instanceof Artifact.Jar || artifact instanceof Artifact.Distribution;
  }

  /** This target with one more environment variable. */
  public Target withEnv(String name, String value) {
    Map<String, String> more = new LinkedHashMap<>(env);
    more.put(name, value);
    return with(Target::env, more);
  }
}
