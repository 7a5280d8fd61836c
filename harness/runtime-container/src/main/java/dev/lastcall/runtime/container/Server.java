package dev.lastcall.runtime.container;

import com.github.dockerjava.api.command.InspectContainerResponse.ContainerState;
import dev.lastcall.engine.runtime.Address;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.LogTail;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;

/** A dependency in a container, ready for use. */
record Server(Box box, Address address, Future<?> exit, BooleanSupplier answers) {
  private static final Duration STARTUP = Duration.ofMinutes(2);

  static Server postgres(Bridge bridge, String image, String password, Resources owner) {
    Dependency.Image spec =
        new Dependency.Image(
            image,
            5432,
            Map.of("POSTGRES_PASSWORD", password, "POSTGRES_INITDB_ARGS", "--no-sync"),
            List.of(
                "postgres",
                "-c",
                "fsync=off",
                "-c",
                "full_page_writes=off",
                "-c",
                "max_connections=300"));
    return start(bridge, spec, (box, at) -> Readiness.postgres(at, password), owner);
  }

  static Server wireMock(Bridge bridge, String image, Resources owner) {
    Dependency.Image spec =
        new Dependency.Image(
            image,
            8080,
            Map.of(),
            List.of(
                "--async-response-enabled=true",
                "--async-response-threads=16",
                "--container-threads=64",
                "--jetty-accept-queue-size=4096",
                "--disable-http2-plain",
                "--disable-request-logging",
                "--disable-banner"));
    return start(bridge, spec, (box, at) -> Readiness.http(at, "/__admin/health"), owner);
  }

  static Server toxiproxy(Bridge bridge, String image, Resources owner) {
    Dependency.Image spec =
        new Dependency.Image(
            image, 8474, Map.of("LOG_LEVEL", "error"), List.of("-host=0.0.0.0", "-proxy-metrics"));
    return start(bridge, spec, (box, at) -> Readiness.http(at, "/version"), owner);
  }

  static Server any(Bridge bridge, Dependency.Image spec, Resources owner) {
    return start(
        bridge,
        spec,
        (box, at) ->
            box.listeningPorts()
                .map(open -> open.contains(spec.port()))
                .orElseGet(() -> Readiness.holdsConnection(at)),
        owner);
  }

  boolean isAlive() {
    return !exit.isDone() && answers.getAsBoolean();
  }

  private static Server start(
      Bridge bridge, Dependency.Image spec, BiPredicate<Box, Endpoint> ready, Resources owner) {
    String image = Images.obtain(bridge.engine(), spec.name()).getId();
    Box box =
        owner.add(
            new Box(
                bridge,
                spec.name(),
                image,
                List.of(spec.port()),
                create -> {
                  create.withEnv(Box.variables(spec.env()));
                  if (!spec.args().isEmpty()) {
                    create.withCmd(spec.args());
                  }
                }),
            used -> bridge.later(used::remove));
    LogTail log = new LogTail();
    CompletableFuture<ContainerState> exit = box.start(log);
    Optional<Server> server =
        box.addresses()
            .map(ports -> ports.apply(spec.port()))
            .map(
                address ->
                    new Server(box, address, exit, () -> ready.test(box, address.outside())));
    if (Waiting.until(STARTUP, () -> exit.isDone() || server.filter(Server::isAlive).isPresent())
        && !exit.isDone()) {
      return server.orElseThrow();
    }
    String what =
        Waiting.within(Duration.ZERO, exit)
            .map(state -> "exited with code " + state.getExitCodeLong())
            .orElse(
                "could not be reached on its port "
                    + spec.port()
                    + " in "
                    + Words.time(STARTUP)
                    + " (it is published on the engine's "
                    + Box.LOOPBACK
                    + ")");
    throw new SetupException(
        "The dependency " + spec.name() + " " + what + ". The end of its output:\n" + log);
  }
}
