package dev.lastcall.runtime.process;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.artifact.Artifacts;
import dev.lastcall.engine.artifact.Commits;
import dev.lastcall.engine.artifact.JavaApp;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.history.Commit;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Target;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The target as a child process. */
final class ProcessTarget implements TargetProcess {
  private static final int NOT_FOUND = 127;

  private final Resources stage;
  private final Artifacts artifacts;
  private final Site site;
  private final Invocation invocation;

  private volatile @Nullable Launch launch;
  private volatile @Nullable Child life;

  ProcessTarget(Target target, boolean separateReadyPort, Resources stage) {
    this(target, separateReadyPort, stage, null);
  }

  private ProcessTarget(
      Target target, boolean separateReadyPort, Resources stage, @Nullable ProcessTarget first) {
    this.stage = stage;
    artifacts = first == null ? new Artifacts(stage) : first.artifacts;
    Integer fixed = target.port();
    int port =
        fixed == null ? Ports.any(stage) : Ports.fixed(fixed, "target.port", "${port}", stage);
    Integer ready = target.ready().port();
    int readyPort = port;
    if (ready == null && separateReadyPort) {
      readyPort = Ports.any(stage);
    } else if (ready != null && ready != port) {
      readyPort = Ports.fixed(ready, "target.ready.port", "${ready-port}", stage);
    }
    Path folder = Folders.temporary(stage);
    try {
      Path work =
          first == null ? Files.createDirectory(folder.resolve("work")) : first.invocation.work();
      Path tools = Files.createDirectory(folder.resolve("tools"));
      invocation = new Invocation(target, artifacts.app(target), work);
      site =
          new Site(
              Ports.LOOPBACK,
              port,
              readyPort,
              work.toString(),
              tools.toString(),
              Invocation.inherited(),
              "TERM",
              Duration.ZERO,
              false);
    } catch (IOException e) {
      throw new SetupException("Cannot make the target's folders: " + e, e);
    }
  }

  @Override
  public Site site() {
    return site;
  }

  @Override
  public String digest() {
    return artifacts.digest(invocation.target(), invocation::digest);
  }

  @Override
  public Optional<Commit> commit() {
    return Optional.ofNullable(invocation.app()).flatMap(Commits::of);
  }

  @Override
  public List<String> missingFiles() {
    JavaApp app = invocation.app();
    return app == null ? List.of() : app.missing();
  }

  @Override
  public void start(Launch launch) {
    this.launch = launch;
    try {
      for (Map.Entry<String, byte[]> file : launch.files().entrySet()) {
        Files.write(Path.of(site.tools(), file.getKey()), file.getValue());
      }
    } catch (IOException e) {
      throw new SetupException("Cannot write the target's files: " + e, e);
    }
    restart();
  }

  @Override
  public void restart() {
    life = Child.start(invocation.main(launch()), launch().log(), stage);
  }

  @Override
  public TargetProcess replica(Target target, boolean separateReadyPort) {
    Support.require(target);
    return new ProcessTarget(target, separateReadyPort, stage, this);
  }

  @Override
  public Endpoint endpoint() {
    return new Endpoint(site.host(), site.port());
  }

  @Override
  public Endpoint readyEndpoint() {
    return new Endpoint(site.host(), site.readyPort());
  }

  @Override
  public Set<Integer> listeningPorts() {
    return OpenPorts.of(life().family());
  }

  @Override
  public void signal(String name) {
    life().signal(name);
  }

  @Override
  public OptionalInt exec(List<String> command, Duration limit) {
    return invocation
        .of(command, launch().env())
        .map(
            builder -> Child.start(builder, OutputStream.nullOutputStream(), stage).exitCode(limit))
        .orElse(OptionalInt.of(NOT_FOUND));
  }

  @Override
  public CompletableFuture<Ended> ended() {
    return life().ended();
  }

  @Override
  public Optional<InputStream> read(String path, long offset) throws IOException {
    Path file = invocation.folder().resolve(path);
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    return Optional.of(Channels.newInputStream(Files.newByteChannel(file).position(offset)));
  }

  private Launch launch() {
    return requireNonNull(launch, "The target was not started");
  }

  private Child life() {
    return requireNonNull(life, "The target was not started");
  }
}
