package dev.lastcall.runtime.process;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.TargetProcess;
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
  private final Path work;
  private final Path tools;
  private final Invocation invocation;
  private final int port;
  private final int readyPort;
  private volatile @Nullable Launch launch;
  private volatile @Nullable Child life;

  ProcessTarget(Target target, boolean separateReadyPort, Resources stage) {
    this.stage = stage;
    Integer fixed = target.port();
    port = fixed == null ? Ports.any(stage) : Ports.fixed(fixed, "target.port", "${port}", stage);
    Integer ready = target.ready().port();
    if (ready == null) {
      readyPort = separateReadyPort ? Ports.any(stage) : port;
    } else {
      readyPort =
          ready == port ? port : Ports.fixed(ready, "target.ready.port", "${ready-port}", stage);
    }
    Path folder = Folders.temporary(stage);
    try {
      work = Files.createDirectory(folder.resolve("work"));
      tools = Files.createDirectory(folder.resolve("tools"));
    } catch (IOException e) {
      throw new SetupException("Cannot make the target's folders: " + e, e);
    }
    invocation = new Invocation(target, work);
  }

  @Override
  public String host() {
    return Ports.LOOPBACK;
  }

  @Override
  public int port() {
    return port;
  }

  @Override
  public int readyPort() {
    return readyPort;
  }

  @Override
  public String work() {
    return work.toString();
  }

  @Override
  public String tools() {
    return tools.toString();
  }

  @Override
  public Map<String, String> baseEnvironment() {
    return Invocation.inherited();
  }

  @Override
  public String digest() {
    return invocation.digest();
  }

  @Override
  public String stopSignal() {
    return "TERM";
  }

  @Override
  public void start(Launch launch) {
    this.launch = launch;
    try {
      for (Map.Entry<String, byte[]> file : launch.files().entrySet()) {
        Files.write(tools.resolve(file.getKey()), file.getValue());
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
  public Endpoint endpoint() {
    return new Endpoint(Ports.LOOPBACK, port);
  }

  @Override
  public Endpoint readyEndpoint() {
    return new Endpoint(Ports.LOOPBACK, readyPort);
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
