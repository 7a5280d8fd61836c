package dev.lastcall.files.manifest;

import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.Spelling;
import dev.lastcall.scenario.Target;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A container's ports, and which of them the target uses in this scenario.
 *
 * @param grpc whether tasks go by gRPC
 */
record ContainerPorts(YamlValue container, Target target, boolean grpc) {
  private static final Predicate<String> SIDE_PORT =
      Pattern.compile("metric|prometheus|admin|manage|health|debug|jmx").asPredicate();

  /** The port for tasks, or null if the runtime chooses it. */
  @Nullable Integer main() {
    return Placeholders.usedBy(target, "port") ? target.port() : mainPort().orElse(null);
  }

  /** A fixed second port for readiness, if there is one. */
  @Nullable Integer ready() {
    boolean stated =
        target.ready().isStated()
            || target.ready().port() != null
            || Placeholders.usedBy(target, "ready-port");
    return stated
        ? target.ready().port()
        : probePort().filter(number -> !isMain(number)).orElse(null);
  }

  boolean isDeclared(int port) {
    return ports().anyMatch(it -> number(it).equals(Optional.of(port)));
  }

  /** Whether a setting may tell the target to listen there, without a fight with the scenario. */
  boolean isInUse(int port) {
    Integer main = main();
    boolean asInPod =
        main != null && isDeclared(main) && !Placeholders.usedBy(target, "ready-port");
    return Objects.equals(main, port)
        || Objects.equals(ready(), port)
        || (asInPod && isDeclared(port));
  }

  /** The scenario may run the target on another port than the pod does: both are the main one. */
  boolean isMain(int port) {
    Integer stated = target.port();
    boolean declared = ports().anyMatch(it -> number(it).equals(Optional.ofNullable(stated)));
    Optional<Integer> inPod = declared ? Optional.empty() : declaredMainPort();
    return Objects.equals(stated, port) || inPod.map(main -> main == port).orElse(stated == null);
  }

  private Optional<Integer> mainPort() {
    return Optional.ofNullable(target.port())
        .or(this::declaredMainPort)
        .or(this::probePort)
        .or(this::portVariable);
  }

  private Optional<Integer> declaredMainPort() {
    Stream<YamlValue> plain = ports().filter(port -> !SIDE_PORT.test(port.textAt("name")));
    return grpcPort()
        .or(() -> named("http"))
        .or(() -> Stream.concat(plain, ports()).findFirst().flatMap(ContainerPorts::number));
  }

  /** The port that is named for gRPC, or else that of a gRPC probe, unless it is a side port. */
  private Optional<Integer> grpcPort() {
    if (!grpc) {
      return Optional.empty();
    }
    Optional<Integer> probed = grpcProbe().flatMap(this::port);
    return Stream.concat(
            ports().filter(it -> (it.textAt("name") + it.textAt("appProtocol")).contains("grpc")),
            ports().filter(it -> number(it).equals(probed)))
        .filter(it -> !SIDE_PORT.test(it.textAt("name")))
        .findFirst()
        .flatMap(ContainerPorts::number);
  }

  Optional<YamlValue> grpcProbe() {
    return container.find("readinessProbe", "grpc").filter(probe -> grpc);
  }

  Optional<Integer> probePort() {
    return container.find("readinessProbe", "httpGet").or(this::grpcProbe).flatMap(this::port);
  }

  Optional<Integer> port(YamlValue get) {
    YamlValue port = get.find("port").orElse(null);
    if (port == null || port.text().matches("\\d+")) {
      return Optional.ofNullable(port).map(YamlValue::integer);
    }
    String problem = "the container has no port named " + Spelling.quote(port.text()) + ".";
    return Optional.of(named(port.text()).orElseThrow(() -> port.error(problem)));
  }

  private Optional<Integer> named(String name) {
    return ports()
        .filter(port -> port.textAt("name").equals(name))
        .findFirst()
        .flatMap(ContainerPorts::number);
  }

  private Stream<YamlValue> ports() {
    return container.itemsAt("ports").stream();
  }

  private static Optional<Integer> number(YamlValue port) {
    return port.find("containerPort").map(YamlValue::integer);
  }

  private Optional<Integer> portVariable() {
    return container.itemsAt("env").stream()
        .filter(it -> it.textAt("name").matches("(SERVER_)?PORT"))
        .flatMap(it -> it.find("value").stream())
        .filter(value -> value.literal().matches("[1-9]\\d{0,4}"))
        .map(YamlValue::integer)
        .findFirst();
  }
}
