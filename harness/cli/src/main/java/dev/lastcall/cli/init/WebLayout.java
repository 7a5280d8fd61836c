package dev.lastcall.cli.init;

import java.util.Optional;
import java.util.function.Predicate;

/**
 * Where a framework serves the application and its readiness, by its settings and libraries.
 *
 * @param context what stands before every path of the application
 * @param health the readiness path, or "" if it has none
 * @param healthSource the library that serves it
 * @param management the settings of a second port, if it has one
 */
record WebLayout(
    String context, String health, String healthSource, Optional<PortSettings> management) {

  /** The names of a port's settings, and the port that it has without them. */
  record PortSettings(String port, String host, int usual) {}

  static WebLayout of(Framework framework, Contents contents, AppConfig config) {
    return switch (framework) {
      case SPRING_BOOT -> spring(contents, config);
      case QUARKUS -> quarkus(contents, config);
      case MICRONAUT -> micronaut(contents, config);
      case DROPWIZARD -> dropwizard(config);
      case UNKNOWN -> new WebLayout("", "", "", Optional.empty());
    };
  }

  private static WebLayout spring(Contents contents, AppConfig config) {
    String context =
        UrlPaths.join(
            config
                .get("server.servlet.context-path")
                .or(() -> config.get("spring.webflux.base-path"))
                .orElse(""),
            config.get("spring.mvc.servlet.path").orElse(""));
    String port = config.entry("management.server.port").map(config::value).orElse("");
    String exposure = "management.endpoints.web.exposure.";
    Predicate<String> hasHealth = list -> list.contains("health") || list.contains("*");
    if (!contents.has("spring-boot-actuator(-autoconfigure)?", "org/springframework/boot/actuate")
        || port.equals("-1")) {
      return new WebLayout(context, "", "", Optional.empty());
    }
    boolean separate =
        port.equals("0")
            || (!port.isEmpty() && !port.equals(config.get("server.port").orElse("8080")));
    boolean served =
        hasHealth.test(config.get(exposure + "include").orElse("health"))
            && !hasHealth.test(config.get(exposure + "exclude").orElse(""))
            && !config.is("management.endpoint.health.enabled", "false")
            && !config.is("management.endpoint.health.access", "none");
    // Boot 4 has the probes by default, but a security rule may open no more than /health.
    String health =
        UrlPaths.join(
            separate ? config.get("management.server.base-path").orElse("") : context,
            config.get("management.endpoints.web.base-path").orElse("actuator"),
            config.get("management.endpoints.web.path-mapping.health").orElse("health"),
            config.is("management.endpoint.health.probes.enabled", "true") ? "readiness" : "");
    return new WebLayout(
        context,
        served ? health : "",
        "Actuator",
        second(separate, "management.server.port", "management.server.address", 8081));
  }

  private static WebLayout quarkus(Contents contents, AppConfig config) {
    String root = config.get("quarkus.http.root-path").orElse("");
    boolean separate =
        config.is("quarkus.management.enabled", "true")
            && !config.is("quarkus.smallrye-health.management.enabled", "false");
    String path =
        separate
            ? config.get("quarkus.management.root-path").orElse("q")
            : UrlPaths.resolve(
                root, config.get("quarkus.http.non-application-root-path").orElse("q"));
    path = UrlPaths.resolve(path, config.get("quarkus.smallrye-health.root-path").orElse("health"));
    path =
        UrlPaths.resolve(
            path, config.get("quarkus.smallrye-health.readiness-path").orElse("ready"));
    return new WebLayout(
        UrlPaths.join(
            root,
            config
                .get("quarkus.rest.path")
                .or(() -> config.get("quarkus.resteasy.path"))
                .orElse("")),
        contents.has("quarkus-smallrye-health", "io/quarkus/smallrye/health")
            ? UrlPaths.join(path)
            : "",
        "SmallRye Health",
        second(separate, "quarkus.management.port", "quarkus.management.host", 9000));
  }

  private static WebLayout micronaut(Contents contents, AppConfig config) {
    String context = UrlPaths.join(config.get("micronaut.server.context-path").orElse(""));
    boolean served =
        contents.has("micronaut-management", "io/micronaut/management")
            && !config
                .get("endpoints.health.enabled")
                .or(() -> config.get("endpoints.all.enabled"))
                .orElse("")
                .equals("false");
    String health = UrlPaths.join(context, config.get("endpoints.all.path").orElse(""), "health");
    return new WebLayout(
        context,
        served ? health : "",
        "Micronaut's management endpoint",
        second(config.entry("endpoints.all.port").isPresent(), "endpoints.all.port", "", 8081));
  }

  private static WebLayout dropwizard(AppConfig config) {
    boolean simple = config.is("server.type", "simple");
    String admin = "server.adminConnectors[0].";
    return new WebLayout(
        UrlPaths.join(
            config.get("server.applicationContextPath").orElse(simple ? "application" : ""),
            config.get("server.rootPath").orElse("").replace("*", "")),
        UrlPaths.join(
            config.get("server.adminContextPath").orElse(simple ? "admin" : ""), "healthcheck"),
        "Dropwizard's health checks",
        second(!simple, admin + "port", admin + "bindHost", 8081));
  }

  private static Optional<PortSettings> second(boolean there, String port, String host, int usual) {
    return there ? Optional.of(new PortSettings(port, host, usual)) : Optional.empty();
  }
}
