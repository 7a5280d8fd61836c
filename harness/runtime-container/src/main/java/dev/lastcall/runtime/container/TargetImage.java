package dev.lastcall.runtime.container;

import java.util.stream.Stream;

import com.github.dockerjava.api.command.InspectImageResponse;
import com.github.dockerjava.api.model.ContainerConfig;
import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.InternetProtocol;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** What an image says about how it runs. */
record TargetImage(InspectImageResponse image) {
  private static final int USUAL_PORT = 8080;
  private static final Map<String, String> SIGNALS =
      Map.of(
          "1", "HUP", "2", "INT", "3", "QUIT", "9", "KILL", "10", "USR1", "12", "USR2", "15",
          "TERM", "28", "WINCH");

  String id() {
    return image.getId();
  }

  Map<String, String> environment() {
    return config().map(ContainerConfig::getEnv).stream()
        .flatMap(Arrays::stream)
        .map(variable -> variable.split("=", 2))
        .filter(parts -> parts.length == 2)
        .collect(
            Collectors.toUnmodifiableMap(
                parts -> parts[0], parts -> parts[1], (first, last) -> last));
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
    return Stream.of(config().map(ContainerConfig::getEntrypoint), config().map(ContainerConfig::getCmd))
        .flatMap(Optional::stream)
        .flatMap(Arrays::stream)
        .toList();
  }

  String stopSignal() {
    // docker-java has no field for it.
    String signal =
        image.getRawValues().get("Config") instanceof Map<?, ?> config
            ? Objects.toString(config.get("StopSignal"), "")
            : "";
    return signal.isEmpty()
        ? "TERM"
        : SIGNALS.getOrDefault(signal, signal.toUpperCase(Locale.ROOT).replaceFirst("^SIG", ""));
  }

  /** A path as the target would resolve it. */
  String absolute(String path) {
    return path.startsWith("/")
        ? path
        : config().map(ContainerConfig::getWorkingDir).orElse("") + "/" + path;
  }

  private Optional<ContainerConfig> config() {
    return Optional.ofNullable(image.getConfig());
  }
}
