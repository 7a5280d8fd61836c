package dev.lastcall.runtime.container;

import com.github.dockerjava.api.command.InspectImageResponse;
import com.github.dockerjava.api.model.ContainerConfig;
import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.InternetProtocol;
import dev.lastcall.scenario.ComposeService;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an image says about how it runs, and what a Compose service says in its place. */
record TargetImage(InspectImageResponse image, ComposeService.@Nullable Program program) {
  private static final int USUAL_PORT = 8080;
  private static final Map<String, String> SIGNALS =
      Map.of(
          "1", "HUP", "2", "INT", "3", "QUIT", "9", "KILL", "10", "USR1", "12", "USR2", "15",
          "TERM", "28", "WINCH");

  String id() {
    return image.getId();
  }

  Map<String, String> labels() {
    return config().map(ContainerConfig::getLabels).orElse(Map.of());
  }

  Map<String, String> environment() {
    Map<String, String> variables = new HashMap<>();
    config().map(ContainerConfig::getEnv).stream()
        .flatMap(Arrays::stream)
        .map(variable -> variable.split("=", 2))
        .filter(parts -> parts.length == 2)
        .forEach(parts -> variables.put(parts[0], parts[1]));
    stated(ComposeService.Program::env).ifPresent(variables::putAll);
    return Map.copyOf(variables);
  }

  /** The one port that it exposes, else 8080. */
  int port() {
    return ports().size() == 1 ? ports().get(0) : USUAL_PORT;
  }

  List<Integer> ports() {
    return config().map(ContainerConfig::getExposedPorts).stream()
        .flatMap(Arrays::stream)
        .filter(port -> port.getProtocol() == InternetProtocol.TCP)
        .map(ExposedPort::getPort)
        .toList();
  }

  List<String> command() {
    return Stream.of(
            config().map(ContainerConfig::getEntrypoint), config().map(ContainerConfig::getCmd))
        .flatMap(Optional::stream)
        .flatMap(Arrays::stream)
        .toList();
  }

  String stopSignal() {
    // docker-java has no field for it.
    String ofImage =
        image.getRawValues().get("Config") instanceof Map<?, ?> config
            ? Objects.toString(config.get("StopSignal"), "")
            : "";
    String signal = stated(ComposeService.Program::stopSignal).orElse(ofImage);
    return signal.isEmpty()
        ? "TERM"
        : SIGNALS.getOrDefault(signal, signal.toUpperCase(Locale.ROOT).replaceFirst("^SIG", ""));
  }

  /** Its HEALTHCHECK. */
  ComposeService.Health health() {
    var check = config().map(ContainerConfig::getHealthcheck);
    return new ComposeService.Health(
        check.map(it -> it.getTest()).orElse(List.of()),
        check.map(it -> it.getInterval()).map(Duration::ofNanos).orElse(null),
        check.map(it -> it.getTimeout()).map(Duration::ofNanos).orElse(null),
        check.map(it -> it.getStartPeriod()).map(Duration::ofNanos).orElse(null),
        check
            .map(it -> it.getRetries())
            .filter(count -> count > 0)
            .map(Long::valueOf)
            .orElse(null));
  }

  /** A path as the target would resolve it. */
  String absolute(String path) {
    return path.startsWith("/")
        ? path
        : stated(ComposeService.Program::workingDir)
                .or(() -> config().map(ContainerConfig::getWorkingDir))
                .orElse("")
            + "/"
            + path;
  }

  private <T> Optional<T> stated(Function<ComposeService.Program, @Nullable T> setting) {
    return Optional.ofNullable(program == null ? null : setting.apply(program));
  }

  private Optional<ContainerConfig> config() {
    return Optional.ofNullable(image.getConfig());
  }
}
