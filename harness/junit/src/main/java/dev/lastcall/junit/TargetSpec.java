package dev.lastcall.junit;

import static java.util.Objects.requireNonNull;

import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Editable;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Target;
import dev.lastcall.scenario.Units;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The service under test. */
public final class TargetSpec {
  private final Target target;

  private TargetSpec(Target target) {
    this.target = target;
  }

  static TargetSpec of(Artifact artifact) {
    return new TargetSpec(Target.of(artifact));
  }

  static TargetSpec compose(String file, String service) {
    return of(Records.blank(Artifact.Compose.class).with(Artifact.Compose::service, service))
        .override(file);
  }

  static TargetSpec command(String... words) {
    return of(new Artifact.Command(List.of(words), UserPaths.of("")));
  }

  /** The folder that a command starts in. */
  public TargetSpec folder(String folder) {
    if (!(target.artifact() instanceof Artifact.Command command)) {
      throw Key.of("target", "folder").broken("applies only to command.");
    }
    return with(Target::artifact, new Artifact.Command(command.words(), UserPaths.of(folder)));
  }

  /** Adds a Compose file that overrides those before it. */
  public TargetSpec override(String file) {
    return adding(Artifact.Compose::file, List.of(UserPaths.of(file)));
  }

  /** Turns on profiles of the Compose file. */
  public TargetSpec profiles(String... profiles) {
    return adding(Artifact.Compose::profiles, List.of(profiles));
  }

  /** Adds a file of variables for the Compose file, in place of {@code .env}. */
  public TargetSpec envFile(String file) {
    return adding(Artifact.Compose::envFile, List.of(UserPaths.of(file)));
  }

  /** Services of the Compose file that are not started. */
  public TargetSpec without(String... services) {
    return adding(Artifact.Compose::without, List.of(services));
  }

  /** Replaces an image's entrypoint, and drops its CMD. */
  public TargetSpec entrypoint(String... words) {
    return with(Target::entrypoint, List.of(words));
  }

  /** Adds arguments. */
  public TargetSpec args(String... args) {
    return with(Target::args, Stream.concat(target.args().stream(), Stream.of(args)).toList());
  }

  /** Adds an environment variable. */
  public TargetSpec env(String name, String value) {
    return new TargetSpec(target.withEnv(requireNonNull(name), requireNonNull(value)));
  }

  /** The port that it listens on, if that is not {@code ${port}}. */
  public TargetSpec port(int port) {
    return with(Target::port, port);
  }

  /** The path that answers 2xx when it is ready. Without one, any HTTP reply counts. */
  public TargetSpec ready(String path) {
    return withReady(Target.Ready::path, path);
  }

  /** Counts it as ready once its port takes a connection. */
  public TargetSpec readyOnTcp() {
    return withReady(Target.Ready::tcp, true);
  }

  /** Counts it as ready once its gRPC health service says SERVING. */
  public TargetSpec readyOnGrpc() {
    return withReady(Target.Ready::grpc, true);
  }

  /** Counts it as ready once its gRPC health service says SERVING of this service. */
  public TargetSpec readyOnGrpc(String service) {
    return readyOnGrpc().withReady(Target.Ready::service, service);
  }

  /** Counts it as ready once it has logged a line that holds this text. */
  public TargetSpec readyOnLog(String text) {
    return withReady(Target.Ready::log, requireNonNull(text));
  }

  /** A fixed second port for readiness. For a free one, use {@code ${ready-port}}. */
  public TargetSpec readyPort(int port) {
    return withReady(Target.Ready::port, port);
  }

  /** Adds a header to the request for readiness. */
  public TargetSpec readyHeader(String name, String value) {
    Map<String, String> headers = new HashMap<>(target.ready().headers());
    headers.putAll(Map.of(name, value));
    return withReady(Target.Ready::headers, headers);
  }

  /** Asks for readiness over TLS, without verifying the certificate. */
  public TargetSpec readyOverHttps() {
    return withReady(Target.Ready::https, true);
  }

  /** Follows a readiness redirect within the target, and counts any other 3xx as ready. */
  public TargetSpec readyWithRedirects() {
    return withReady(Target.Ready::redirects, true);
  }

  /** The Java release that runs a jar or a distribution, if not that of its classes. */
  public TargetSpec java(int release) {
    return with(Target::java, release);
  }

  /** The container's memory limit, such as "256MB". */
  public TargetSpec memory(String limit) {
    return with(Target::memory, Units.memory(limit));
  }

  /** The container's CPU limit. */
  public TargetSpec cpus(double limit) {
    return with(Target::cpus, limit);
  }

  /** Leaves out the agent that watches its pools. */
  public TargetSpec withoutProbe() {
    return with(Target::probe, false);
  }

  /** How long it may take to become ready. */
  public TargetSpec startup(Duration limit) {
    return with(Target::startup, limit);
  }

  /** How many run side by side. */
  public TargetSpec replicas(int count) {
    return with(Target::replicas, count);
  }

  Target build() {
    return target;
  }

  private <T> TargetSpec with(Editable.Component<Target, T> key, T value) {
    return new TargetSpec(target.with(key, value));
  }

  private <T> TargetSpec adding(Editable.Component<Artifact.Compose, List<T>> key, List<T> more) {
    if (!(target.artifact() instanceof Artifact.Compose compose)) {
      throw Key.of("target")
          .broken("override, profiles, envFile and without apply only to compose.");
    }
    List<T> all = Stream.concat(requireNonNull(key.of(compose)).stream(), more.stream()).toList();
    return with(Target::artifact, compose.with(key, all));
  }

  private <T> TargetSpec withReady(Editable.Component<Target.Ready, T> key, T value) {
    return with(Target::ready, target.ready().with(key, value));
  }
}
