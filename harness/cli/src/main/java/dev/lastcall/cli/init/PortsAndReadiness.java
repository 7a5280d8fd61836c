package dev.lastcall.cli.init;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes where the target listens, and how to ask whether it is ready. */
record PortsAndReadiness(Examined service, Overrides overrides, Block target) {
  private static final int USUAL = 8080;

  void write() {
    Framework framework = service.framework();
    AppConfig config = service.config();
    WebLayout web = service.web();
    WebLayout.PortSettings main =
        config.is("server.type", "simple")
            ? new WebLayout.PortSettings(
                "server.connector.port", "server.connector.bindHost", USUAL)
            : new WebLayout.PortSettings(framework.port, framework.host, USUAL);
    if (!isMovable(main)) {
      fixed(main);
    } else {
      move(main, "${port}", framework == Framework.UNKNOWN ? "" : "a free port");
    }
    if (config.entries().stream().anyMatch(it -> it.name().startsWith("server.ssl."))
        && framework == Framework.SPRING_BOOT) {
      overrides.set("server.ssl.enabled", "false", "tasks are sent over plain HTTP");
    }
    Optional<WebLayout.PortSettings> second = web.management();
    if (service.deployment().statesReadiness()) {
      target.note("Readiness is as " + service.deployment().source() + " states it.");
    } else if (web.health().isEmpty()) {
      target.lines(
          "# ready: /health  # no health path was found; without one, any HTTP reply counts");
      // A second port must not stay where the developer's own copy listens.
      second.filter(this::isMovable).ifPresent(it -> move(it, "0", "any free port"));
    } else if (second.isEmpty() || isMovable(second.get())) {
      target.put("ready", web.health(), "from " + web.healthSource());
      second.ifPresent(it -> move(it, "${ready-port}", "readiness is asked on this second port"));
    } else {
      String source = "from " + web.healthSource() + ", on its own port";
      target
          .under("ready")
          .put("path", web.health(), source)
          .put("port", stated(second.get()).orElse(second.get().usual()));
      open(second.get());
    }
  }

  /** A container has its ports to itself. Dropwizard can move only a connector that is listed. */
  private boolean isMovable(WebLayout.PortSettings port) {
    return service.deployment().kind() == Deployment.Kind.JAR
        && (service.framework() != Framework.DROPWIZARD
            || service.config().entry(port.port().replace(".port", ".type")).isPresent());
  }

  private void move(WebLayout.PortSettings port, String to, String why) {
    overrides.set(port.port(), to, why);
    if (!port.host().isEmpty()) {
      overrides.set(port.host(), "${host}", "");
    }
  }

  private void fixed(WebLayout.PortSettings main) {
    List<Integer> declared = new ArrayList<>(service.deployment().ports());
    service.web().management().ifPresent(it -> declared.remove(stated(it).orElse(it.usual())));
    Optional<Integer> stated = stated(main);
    boolean known = service.framework() != Framework.UNKNOWN && !service.contents().isEmpty();
    if (stated.isPresent()) {
      target.put(
          "port",
          stated.get(),
          "from " + service.config().entry(main.port()).orElseThrow().origin());
    } else if (known && (declared.isEmpty() || declared.contains(USUAL))) {
      target.put("port", USUAL, "the default of " + service.framework().title);
    } else if (declared.isEmpty()) {
      target.todo("Check the port that it listens on, inside the container.").put("port", USUAL);
    } else {
      if (declared.size() > 1) {
        target.todo("Check which of the ports " + declared + " takes tasks.");
      }
      target.put("port", declared.get(0), "from " + service.deployment().source());
    }
    open(main);
  }

  /** Nothing outside a container reaches a port on its loopback. */
  private void open(WebLayout.PortSettings port) {
    if (service
        .config()
        .get(port.host())
        .filter(host -> host.matches("localhost|127\\..*"))
        .isPresent()) {
      overrides.set(port.host(), "${host}", "in place of loopback");
    }
  }

  private Optional<Integer> stated(WebLayout.PortSettings port) {
    return service
        .config()
        .get(port.port())
        .filter(text -> text.matches("[1-9]\\d{0,4}"))
        .map(Integer::valueOf)
        .filter(number -> number < 65_536);
  }
}
